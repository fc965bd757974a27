import { Graph, layout } from "@dagrejs/dagre";

import { css, heatColour, textColourOn } from "./colour.js";
import { choice, element, contextOf, svg } from "./dom.js";
import { formatNumber } from "./numbers.js";
import { wrapped } from "./text.js";

/** @import { BrainData } from "./types" */

const LINE_HEIGHT = 16; // pixels
const LABEL_LENGTH = 26;
const LABEL_LINES = 2;

const measuringContext = contextOf(element("canvas"));

/**
 * @param {string[]} lines
 * @param {string} font
 */
function sizeOf(lines, font) {
  measuringContext.font = `${font} system-ui, sans-serif`;
  return {
    width: Math.max(0, ...lines.map((line) => measuringContext.measureText(line).width)),
    height: lines.length * LINE_HEIGHT,
  };
}

const labelLines = (/** @type {string} */ label) => wrapped(label, LABEL_LENGTH, LABEL_LINES);

/** @param {BrainData["nodes"][number]} node */
function linesOf({ name, isState, entries, time, kills }) {
  if (!isState) return [name];
  if (entries === 0) return [name, "never entered"];
  const share = time > 0 && time < 0.001 ? "under 0.1" : formatNumber(100 * time, 2);
  return [
    name,
    `${share}% of its time`,
    ...(kills > 0 ? [`${kills.toLocaleString("en")} ${kills === 1 ? "kill" : "kills"}`] : []),
  ];
}

/**
 * @param {string[]} lines
 * @param {{ x?: number, y?: number }} centre
 * @param {Record<string, string>} attributes
 */
function text(lines, { x = 0, y = 0 }, attributes) {
  const top = y - ((lines.length - 1) * LINE_HEIGHT) / 2;
  return svg(
    "text",
    attributes,
    ...lines.map((line, index) => svg("tspan", { x, y: top + index * LINE_HEIGHT }, line)),
  );
}

/** @param {BrainData} brain */
function layOut(brain) {
  const graph = new Graph({ multigraph: true });
  graph.setGraph({ nodesep: 18, edgesep: 12, ranksep: 36, marginx: 8, marginy: 8 });
  brain.nodes.forEach((node, index) => {
    const { width, height } = sizeOf(linesOf(node), "bold 13px");
    graph.setNode(String(index), { width: width + 16, height: height + 12 });
  });
  brain.edges.forEach(({ from, to, label }, index) =>
    graph.setEdge(
      String(from),
      String(to),
      { ...sizeOf(labelLines(label), "11px"), labelpos: "c" },
      String(index),
    ),
  );
  layout(graph);
  return graph;
}

/**
 * @param {BrainData} brain
 * @param {"time" | "kills"} measure
 * @param {string} arrow A unique id for the arrowhead marker.
 */
function flowchart(brain, measure, arrow) {
  const graph = layOut(brain);
  const { width, height } = graph.graph();
  const picture = svg(
    "svg",
    {
      viewBox: `0 0 ${width} ${height}`,
      width,
      role: "img",
      "aria-label": `Flowchart of ${brain.title}`,
    },
    svg(
      "marker",
      {
        id: arrow,
        viewBox: "0 0 8 8",
        refX: 8,
        refY: 4,
        markerWidth: 7,
        markerHeight: 7,
        orient: "auto",
      },
      svg("path", { d: "M0 0L8 4L0 8z", class: "arrow" }),
    ),
  );
  // A wide flowchart scrolls, so that it does not shrink until it is unreadable.
  picture.style.minWidth = `${0.75 * width}px`;
  const labels = brain.edges.map(({ from, to, label, isDashed }, index) => {
    const edge = graph.edge(String(from), String(to), String(index));
    /** @type {{ x: number, y: number }[]} */
    const points = edge.points;
    const curve = points.slice(1, -1).map((point, i) => {
      const next = points[i + 2];
      const share = i + 3 === points.length ? 1 : 0.5;
      return `Q${point.x} ${point.y} ${point.x + (next.x - point.x) * share} ${point.y + (next.y - point.y) * share}`;
    });
    picture.append(
      svg("path", {
        d: `M${points[0].x} ${points[0].y}${curve.join("")}`,
        class: isDashed ? "edge dashed" : "edge",
        "marker-end": `url(#${arrow})`,
      }),
    );
    return svg("g", {}, svg("title", {}, label), text(labelLines(label), edge, { class: "rule" }));
  });
  picture.append(...labels);
  const most = Math.max(...brain.nodes.map((node) => node[measure]));
  brain.nodes.forEach((node, index) => {
    const box = graph.node(String(index));
    const isUsed = node.isState && node.entries > 0;
    const level = most > 0 ? Math.sqrt(node[measure] / most) * 0.8 : 0;
    picture.append(
      svg("rect", {
        x: box.x - box.width / 2,
        y: box.y - box.height / 2,
        width: box.width,
        height: box.height,
        rx: node.isState ? 5 : 14,
        fill: isUsed ? css(heatColour(level)) : "var(--paper)",
        class: node.isState && !isUsed ? "state dashed" : "state",
      }),
      text(linesOf(node), box, {
        class: "name",
        fill: isUsed ? textColourOn(heatColour(level)) : "currentColor",
      }),
    );
  });
  return picture;
}

/**
 * @param {HTMLElement} holder
 * @param {BrainData[]} brains
 */
export function showBrains(holder, brains) {
  const figures = element("div", { class: "brains" });
  const draw = (/** @type {"time" | "kills"} */ measure) =>
    figures.replaceChildren(
      ...brains.map((brain, index) =>
        element(
          "figure",
          { tabindex: 0 },
          element("figcaption", {}, brain.title),
          flowchart(brain, measure, `arrow-${index}`),
        ),
      ),
    );
  const { label } = choice("Colour by", ["time", "kills"], (index) =>
    draw(index === 0 ? "time" : "kills"),
  );
  holder.replaceChildren(element("div", { class: "controls" }, label), figures);
  draw("time");
}
