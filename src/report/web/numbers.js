/**
 * Parses a packed list of numbers. A missing number becomes NaN.
 * @param {string | undefined} text
 */
export function unpack(text) {
  return text ? text.split(",").map((part) => (part === "" ? NaN : Number(part))) : [];
}

/**
 * @param {string} text
 * @param {number} width
 */
export function unpackRows(text, width) {
  const numbers = unpack(text);
  return Array.from({ length: numbers.length / width }, (_, row) =>
    numbers.slice(row * width, (row + 1) * width),
  );
}

/**
 * @param {number} value
 * @param {number} significant A number of 100 or more keeps all of its whole part.
 */
export function formatNumber(value, significant = 3) {
  const digits =
    Math.abs(value) >= 100
      ? { maximumFractionDigits: 0 }
      : { maximumSignificantDigits: significant };
  return value.toLocaleString("en", digits);
}

/**
 * @param {(axis: number) => number} valueOn
 * @returns {import("./types").Pair}
 */
export const pairOf = (valueOn) => [valueOn(0), valueOn(1)];

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}
