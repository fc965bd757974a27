// The style sheet chooses the theme. Whatever draws on a canvas asks it for the colours.

/** @param {"ink" | "faint" | "rule" | "paper" | "bar" | `series-${number}`} name */
export function themeColour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/** @param {() => void} redraw */
export function onThemeChange(redraw) {
  matchMedia("screen and (prefers-color-scheme: dark)").addEventListener("change", redraw);
}
