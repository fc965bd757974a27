// Text reaches the page only as text nodes and attribute values, never as markup.

/**
 * @template {Element} Made
 * @param {Made} made
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function filled(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {string} text
 * @param {() => void} onPress
 * @param {string} label
 */
export function button(text, onPress, label = "") {
  const made = element("button", { type: "button" }, text);
  if (label) made.ariaLabel = made.title = label;
  made.addEventListener("click", onPress);
  return made;
}

/**
 * @param {string} title
 * @param {string[]} options
 * @param {(index: number) => void} onChange
 */
export function choice(title, options, onChange) {
  const list = element("select", { "aria-label": title });
  list.append(...options.map((option) => element("option", {}, option)));
  list.addEventListener("change", () => onChange(list.selectedIndex));
  return { list, label: element("label", {}, title, list) };
}

/**
 * @param {string} title
 * @param {boolean} isOn
 * @param {(isOn: boolean) => void} onChange
 */
export function toggle(title, isOn, onChange) {
  const box = element("input", { type: "checkbox" });
  box.checked = isOn;
  box.addEventListener("change", () => onChange(box.checked));
  return element("label", {}, box, title);
}

/** @param {HTMLCanvasElement} canvas */
export function penOf(canvas) {
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("This browser cannot draw on a canvas.");
  return pen;
}
