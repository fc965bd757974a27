/**
 * Breaks a text into lines, between words where it can, and ends it in "…" if it is too long.
 * @param {string} text
 * @param {number} length The most letters in a line.
 * @param {number} mostLines
 */
export function wrapped(text, length, mostLines) {
  const most = Math.max(1, length);
  const lines = text.match(new RegExp(`\\S.{0,${most - 1}}(?=\\s|$)|\\S{1,${most}}`, "g")) ?? [];
  return lines
    .slice(0, mostLines)
    .map((line, index) =>
      index === mostLines - 1 && lines.length > mostLines ? `${line}…` : line,
    );
}
