// The player's only arithmetic: a matrix from Python, times the frame's coefficients.

/**
 * A copy of something Python sent, with each packed array turned into a Matrix.
 * @param {any} sent
 * @returns {any}
 */
export function unpack(sent) {
  if (Array.isArray(sent)) return sent.map(unpack);
  if (sent === null || typeof sent !== "object") return sent;
  if (!("base64" in sent)) {
    return Object.fromEntries(Object.entries(sent).map(([key, value]) => [key, unpack(value)]));
  }
  const text = atob(sent.base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return { rows: sent.rows, columns: sent.columns, values: new Float64Array(bytes.buffer) };
}

/** @param {Matrix} matrix @param {Vector} vector */
export function times({ rows, columns, values }, vector) {
  const product = new Float64Array(rows);
  for (let i = 0; i < rows; i++) {
    let sum = 0;
    for (let j = 0; j < columns; j++) sum += values[i * columns + j] * vector[j];
    product[i] = sum;
  }
  return product;
}

/** @param {Matrix} matrix @param {number} index */
export function rowOf({ columns, values }, index) {
  return values.subarray(index * columns, (index + 1) * columns);
}

/**
 * The last index whose value is at most `limit`, in a rising list.
 * @param {Vector} values @param {number} limit
 */
export function lastUpTo(values, limit) {
  let [low, high] = [0, values.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (values[middle] <= limit) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.min(high, Math.max(low, value));
}
