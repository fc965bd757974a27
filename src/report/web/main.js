import { showChart } from "./charts.js";
import { pageData } from "./data.js";
import { showBrains } from "./flowchart.js";
import { MapPanel } from "./map.js";
import { followWatch } from "./watch.js";

/** @param {MapPanel} panel */
function linkFindings(panel) {
  /** @type {NodeListOf<HTMLElement>} */
  const items = document.querySelectorAll(".finding");
  // The map starts with the first finding outlined.
  items[0]?.setAttribute("aria-current", "true");
  items.forEach((item, index) =>
    item.addEventListener("click", (event) => {
      // A click that selects the command is not meant for the map.
      if (event.target instanceof Element && event.target.closest("code")) return;
      for (const other of items) other.setAttribute("aria-current", String(other === item));
      panel.showFinding(index, Number(item.dataset.replay ?? -1));
    }),
  );
}

const map = document.getElementById("map");
if (map && pageData.map) linkFindings(new MapPanel(map, pageData.map, pageData.replays ?? []));
for (const [name, chart] of Object.entries(pageData.charts ?? {})) {
  const holder = document.getElementById(`chart-${name}`);
  if (holder) showChart(holder, chart);
}
const brains = document.getElementById("brains");
if (brains && pageData.brains) showBrains(brains, pageData.brains);
if (pageData.watch) followWatch(pageData.watch);
