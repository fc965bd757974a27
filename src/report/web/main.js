import { showChart } from "./charts.js";
import { showBrains } from "./flowchart.js";
import { MapPanel } from "./map.js";

/** @import { PageData } from "./types" */

/** @param {MapPanel} panel */
function linkFindings(panel) {
  /** @type {NodeListOf<HTMLElement>} */
  const items = document.querySelectorAll(".finding");
  items.forEach((item, index) =>
    item.addEventListener("click", (event) => {
      // A click that selects the command is not meant for the map.
      if (event.target instanceof Element && event.target.closest("code")) return;
      for (const other of items) other.ariaCurrent = String(other === item);
      panel.showFinding(index, Number(item.dataset.replay ?? -1));
    }),
  );
}

/** @type {PageData} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "{}");
const map = document.getElementById("map");
if (map && data.map) linkFindings(new MapPanel(map, data.map, data.replays ?? []));
for (const [name, chart] of Object.entries(data.charts ?? {})) {
  const holder = document.getElementById(`chart-${name}`);
  if (holder) showChart(holder, chart);
}
const brains = document.getElementById("brains");
if (brains && data.brains) showBrains(brains, data.brains);
