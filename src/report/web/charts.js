import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  Filler,
  Legend,
  LineController,
  LineElement,
  LinearScale,
  PointElement,
  Tooltip,
} from "chart.js";

import { element } from "./dom.js";
import { wrapped } from "./text.js";
import { onThemeChange, themeColour } from "./theme.js";

/** @import { ChartConfiguration, Plugin } from "chart.js" */
/** @import { ChartData } from "./types" */

Chart.register(
  BarController,
  BarElement,
  CategoryScale,
  Filler,
  Legend,
  LineController,
  LineElement,
  LinearScale,
  PointElement,
  Tooltip,
);
Chart.defaults.animation = false;
Chart.defaults.maintainAspectRatio = false;
Chart.defaults.font.family = "system-ui, sans-serif";

// Lines differ in their dashes too, and not in colour alone.
const DASHES = [[], [8, 4], [2, 3], [10, 3, 2, 3], [4, 4], [14, 4]];
const BAR_ROW = 34; // pixels
const AXIS_ROOM = 70; // pixels
// A bar's label is wrapped, and then cut short, so that it takes at most this share of the width.
const LABEL_SHARE = 0.4;
const LETTER_WIDTH = 7; // pixels
const LABEL_LINES = 2;
const MOST_MARKED_POINTS = 20;
const MARK_RADIUS = 10; // pixels

/** @param {number[]} point */
function withInterval([, ...numbers]) {
  const [value, low, high] = numbers.map((number) =>
    number.toLocaleString("en", { maximumSignificantDigits: 3 }),
  );
  return `${value} (${low} to ${high})`;
}

/** @param {string} text */
const titled = (text) => ({ title: { display: text !== "", text } });

/**
 * Each series becomes three datasets: its line, and the two edges of its band.
 * @param {ChartData} chart
 * @returns {ChartConfiguration<"line", { x: number, y: number }[]>}
 */
function lines({ series, xTitle, yTitle, xLabels = [], most }) {
  const datasets = series.flatMap(({ name, points, isMarks }, index) => {
    const colour = themeColour(`series-${index % DASHES.length}`);
    const edge = (/** @type {number} */ column) => ({
      label: name,
      data: points.map((point) => ({ x: point[0], y: point[column] })),
      pointRadius: 0,
      borderWidth: 0,
    });
    if (isMarks) {
      const hidden = { ...edge(1), hidden: true };
      const ink = themeColour("ink");
      const ring = { showLine: false, pointRadius: MARK_RADIUS, pointHoverRadius: MARK_RADIUS };
      const colours = { borderWidth: 3, borderColor: ink, backgroundColor: "transparent" };
      return [{ ...edge(1), ...ring, ...colours }, hidden, hidden];
    }
    return [
      {
        ...edge(1),
        pointRadius: points.length > MOST_MARKED_POINTS ? 0 : 3,
        borderWidth: 2,
        borderColor: colour,
        backgroundColor: themeColour("paper"),
        borderDash: DASHES[index % DASHES.length],
      },
      edge(2),
      { ...edge(3), fill: "-1", backgroundColor: `${colour}26` },
    ];
  });
  const isWhole = series.every(({ points }) => points.every(([x]) => Number.isInteger(x)));
  const isLine = (/** @type {{ datasetIndex?: number }} */ { datasetIndex = 0 }) =>
    datasetIndex % 3 === 0;
  return {
    type: "line",
    data: { datasets },
    options: {
      interaction: { mode: "nearest", axis: "x", intersect: false },
      scales: {
        x: {
          type: "linear",
          bounds: "data",
          ticks: xLabels.length
            ? { stepSize: 1, callback: (x) => xLabels[Number(x)] }
            : { precision: isWhole ? 0 : undefined },
          ...titled(xTitle),
        },
        y: { min: 0, max: most, ...titled(yTitle) },
      },
      plugins: {
        legend: { labels: { filter: isLine }, onClick: () => {} },
        tooltip: {
          filter: isLine,
          callbacks: {
            title: ([{ label, parsed }]) => xLabels[parsed.x ?? -1] ?? label,
            label: ({ datasetIndex, dataIndex }) =>
              `${series[datasetIndex / 3].name}: ${withInterval(series[datasetIndex / 3].points[dataIndex])}`,
          },
        },
      },
    },
  };
}

/**
 * @param {ChartData} chart
 * @returns {ChartConfiguration<"bar">}
 */
function bars({ series: [{ points }], labels = [], xTitle, most }) {
  /** @type {Plugin<"bar">} */
  const whiskers = {
    id: "whiskers",
    afterDatasetsDraw({ ctx, scales: { x, y } }) {
      ctx.fillStyle = themeColour("ink");
      points.forEach(([, , low, high], row) => {
        const [left, right, middle] = [
          x.getPixelForValue(low),
          x.getPixelForValue(high),
          y.getPixelForValue(row),
        ];
        ctx.fillRect(left, middle - 0.75, right - left, 1.5);
        for (const end of [left, right]) ctx.fillRect(end - 0.75, middle - 5, 1.5, 10);
      });
    },
  };
  const ends = points.flatMap(([, , low, high]) => [low, high]);
  return {
    type: "bar",
    data: {
      labels,
      datasets: [{ data: points.map((point) => point[1]), backgroundColor: themeColour("bar") }],
    },
    options: {
      indexAxis: "y",
      scales: {
        x: {
          suggestedMin: Math.min(...ends),
          suggestedMax: Math.max(...ends),
          max: most,
          ...titled(xTitle),
        },
        y: {
          ticks: {
            autoSkip: false,
            callback(row) {
              return wrapped(
                labels[Number(row)],
                Math.floor((LABEL_SHARE * this.chart.width) / LETTER_WIDTH),
                LABEL_LINES,
              );
            },
          },
          grid: { display: false },
        },
      },
      plugins: {
        legend: { display: false },
        tooltip: { callbacks: { label: ({ dataIndex }) => withInterval(points[dataIndex]) } },
      },
    },
    plugins: [whiskers],
  };
}

/**
 * @param {HTMLElement} holder
 * @param {ChartData} chart
 */
export function showChart(holder, chart) {
  const ends = chart.labels
    ? chart.labels.map((label, row) => `${label}: ${withInterval(chart.series[0].points[row])}`)
    : chart.series.map(
        ({ name, points }) => `${name} ends at ${withInterval(points[points.length - 1])}`,
      );
  const canvas = element("canvas", {
    role: "img",
    "aria-label": `${chart.yTitle || chart.xTitle}. ${ends.join("; ")}`,
  });
  holder.replaceChildren(canvas);
  if (chart.kind === "bars")
    holder.style.height = `${AXIS_ROOM + BAR_ROW * chart.series[0].points.length}px`;
  const draw = () => {
    Chart.getChart(canvas)?.destroy();
    Chart.defaults.color = themeColour("ink");
    Chart.defaults.borderColor = themeColour("rule");
    if (chart.kind === "lines") new Chart(canvas, lines(chart));
    else new Chart(canvas, bars(chart));
  };
  draw();
  onThemeChange(draw);
}
