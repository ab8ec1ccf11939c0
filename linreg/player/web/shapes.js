// The fit is sent in the model's shapes, where it is straight. These place it on axes in the data's own units.

/** By the names in ../../model/shapes.py. @type {Record<string, (value: number) => number>} */
export const UNDO = {
  "": (value) => value,
  logs: Math.exp,
  log10: (value) => 10 ** value,
  sqrt: (value) => Math.max(value, 0) ** 2,
  reciprocal: (value) => 1 / value,
};

/** @param {Rows} rows @param {FitScene["shapes"]} shapes @returns {Rows} */
export function placedRows(rows, [across, up]) {
  const undone = (/** @type {Matrix} */ matrix, /** @type {string} */ shape) => {
    return { ...matrix, values: matrix.values.map(UNDO[shape]) };
  };
  return { ...rows, x: rows.x && undone(rows.x, across), y: undone(rows.y, up) };
}

/** The left panel's two views. They are the same unless the model has a shape. @param {FitScene} fit */
export function viewsOf(fit) {
  const { own, points } = fit;
  return { straight: fit, data: own ? { ...fit, ...own, points: placedRows(points, own.shapes) } : fit };
}
