import { choice, element, toggle } from "./dom.js";

/** @import { Scene } from "./scene.js" */

/**
 * Returns the row of controls that choose which deaths the map counts.
 * @param {Scene} scene
 * @param {() => void} onChange
 */
export function filterControls(scene, onChange) {
  const { layers, map } = scene;
  const bar = element("div", { class: "controls filters" });
  const { deaths } = map;
  if (!deaths || layers.deaths.length === 0) return bar;
  const { filter } = layers;
  const rescale = toggle("Rescale colours", false, (isOn) => {
    scene.fitsScaleToFilter = isOn;
    onChange();
  });
  rescale.hidden = true;
  const apply = () => {
    layers.refresh();
    rescale.hidden = !layers.isFiltered;
    onChange();
  };
  for (const { key, title, names } of layers.choices) {
    const { label } = choice(title, ["all", ...names], (index) => {
      filter[key] = index - 1;
      apply();
    });
    if (names.length > 1) bar.append(label);
  }
  const setTime = (/** @type {number} */ first, /** @type {number} */ last) => {
    from.list.selectedIndex = filter.from = first;
    to.list.selectedIndex = filter.to = last;
    apply();
  };
  const from = choice("From", deaths.periods, (index) =>
    setTime(index, Math.max(index, filter.to)),
  );
  const to = choice("Until", [...deaths.periods.slice(1), "the end"], (index) =>
    setTime(Math.min(index, filter.from), index),
  );
  to.list.selectedIndex = filter.to;
  if (deaths.periods.length > 1) bar.append(from.label, to.label);
  bar.append(rescale);
  return bar;
}
