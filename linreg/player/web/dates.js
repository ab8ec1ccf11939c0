// Dates have no time zone here. Python sends them as milliseconds since 1970, counted as if in UTC.

const FIRST_DATE = Date.parse("0000-01-01T00:00:00Z");
const LAST_DATE = Date.parse("9999-12-31T23:59:59Z");
const DATE_UNITS = [86_400_000, 3_600_000, 60_000, 1000];

/** @param {unknown} value */
function dateText(value) {
  if (typeof value !== "number") return value;
  return new Date(Math.min(LAST_DATE, Math.max(FIRST_DATE, Math.round(value)))).toISOString().slice(0, -1);
}

/**
 * Plotly would move a date given as a number into the browser's time zone, and leaves text alone. So every figure
 * goes through this on its way there.
 * @param {{ data: any[], layout: any }} figure
 */
export function withDatesAsText(figure) {
  const { data, layout } = structuredClone(figure);
  for (const name of ["x", "y"]) {
    const axis = layout[`${name}axis`];
    if (axis?.type !== "date") continue;
    axis.range &&= axis.range.map(dateText);
    for (const trace of data) trace[name] &&= trace[name].map(dateText);
  }
  return { data, layout };
}

/** To a whole day, hour, minute or second: the largest that a pixel spans. @param {number} date @param {number} pixel */
export function roundedDate(date, pixel) {
  const unit = DATE_UNITS.find((each) => each <= pixel) ?? 1;
  return Math.round(date / unit) * unit;
}
