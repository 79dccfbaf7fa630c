// What lies under the pointer, for hover text and linked highlights.

import { axisText, factLines, fieldLines, recordLines } from "./facts.js";
import { vertices } from "./marks.js";
import { isList, item, linkOf, resolveAll, shownAt } from "./values.js";

function gapToSegment(x, y, x0, y0, x1, y1) {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const along = Math.min(1, Math.max(0, ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy || 1)));
  return Math.hypot(x - x0 - along * dx, y - y0 - along * dy);
}

function gapToItem(layer, { pixels, each }, i, { x, y, reach }) {
  const start = 3 * i * each;
  if (each === 1) return item(layer.size, i) > 0 ? Math.hypot(pixels[start] - x, pixels[start + 1] - y) : Infinity;
  const corners = [];
  for (let v = start; v < start + 3 * each; v += 3)
    if (!Number.isNaN(pixels[v])) corners.push([pixels[v], pixels[v + 1]]);
  if (!(item(layer.fill, i) > 0))
    return Math.min(...corners.slice(1).map((corner, n) => gapToSegment(x, y, ...corners[n], ...corner)));
  const crossings = corners.filter(([x0, y0], n) => {
    const [x1, y1] = corners.at(n - 1);
    return y0 > y !== y1 > y && x < x0 + ((x1 - x0) * (y - y0)) / (y1 - y0);
  });
  // Inside an area counts as barely within reach, so that a mark on top of it wins.
  return crossings.length % 2 ? reach : Infinity;
}

const visible = (layer, i, now) => shownAt(layer, i, now.step) && item(layer.opacity, i) > 0;

// The layers that are on show at this moment and pass the test, with their attributes' present values.
function shownLayers({ panel, now }, test) {
  const over = ({ until }) => typeof until === "number" && now.step >= until;
  return panel.layers
    .filter((layer) => test(layer) && !over(layer) && layer.reveal === null)
    .map((layer) => resolveAll(layer, now));
}

const positionLine = (panel, name, value) => `${panel[name].title || panel.title}: ${axisText(panel[name], value)}`;

// Where a panel shows one of the data's points, if it does.
export function findRow(plot, row) {
  for (const layer of shownLayers(plot, (layer) => layer.rows)) {
    const i = layer.rows.indexOf(row);
    if (i < 0 || !visible(layer, i, plot.now) || !(item(layer.size, i) > 0)) continue;
    const out = [0, 0, 0];
    plot.view.project(item(layer.x, i), item(layer.y, i), item(layer.z, i), out);
    if (!Number.isNaN(out[0] + out[1])) return { layer, i, x: out[0], y: out[1], size: item(layer.size, i) };
  }
  return null;
}

function nearestItem(plot, asked) {
  let best = null;
  const answers = ({ x, link, tips, facts, coordinates, rows }) =>
    x !== undefined && (link !== null || tips !== null || facts.length || coordinates || rows);
  for (const layer of shownLayers(plot, answers)) {
    const shape = vertices(layer, plot.view, plot.now);
    for (let i = 0; i < shape.items; i++) {
      if (!visible(layer, i, plot.now)) continue;
      const gap = gapToItem(layer, shape, i, asked) - (layer.rows ? 0.5 : 0); // a point wins over its ring
      if (gap <= (best?.gap ?? asked.reach)) best = { gap, layer, i, x: asked.x, y: asked.y };
    }
  }
  return best;
}

function describeItem({ labelled: panel, now }, { layer, i, x, y }, { records, stepName }) {
  const row = records && layer.rows ? layer.rows[i] : null;
  const axes = row === null && layer.coordinates ? (panel.z ? ["x", "y", "z"] : ["x", "y"]) : [];
  const lines = [
    ...(row === null ? [] : recordLines(records, row, now, stepName)),
    item(layer.tips, i),
    ...axes.map((name) => positionLine(panel, name, item(layer[name], i))),
    ...factLines(layer.facts, i, now, stepName),
  ];
  return { x, y, text: lines.filter(Boolean).join("\n"), link: linkOf(layer, i), rowNumber: records?.numbers[row] };
}

// A line's point at the pointer's x: the nearest vertex if it is discrete, and otherwise between two.
function pointOnLine(layer, view, pixel) {
  const pixels = Array.from(layer.x, view.x.toPixel);
  if (layer.discrete) {
    const i = pixels.reduce((best, at, n) => (Math.abs(at - pixel) < Math.abs(pixels[best] - pixel) ? n : best), 0);
    return [layer.x[i], item(layer.y, i)];
  }
  const i = pixels.findIndex((at, n) => (at - pixel) * (pixels[n + 1] - pixel) <= 0 && at !== pixels[n + 1]);
  const x = view.x.toValue(pixel);
  const share = (x - layer.x[i]) / (layer.x[i + 1] - layer.x[i]);
  return [x, item(layer.y, i) + share * (item(layer.y, i + 1) - item(layer.y, i))];
}

// Curves over the steps answer anywhere in their panel, and other lines where the pointer is near them.
function describeLines(plot, { x, y, reach }) {
  const { labelled: panel, view, now } = plot;
  const points = shownLayers(plot, (layer) => layer.label)
    .filter((layer) => isList(layer.x) && visible(layer, 0, now))
    .map((layer) => [layer, ...pointOnLine(layer, view, x)])
    .filter(
      ([layer, , up]) =>
        Number.isFinite(up ?? Number.NaN) && (layer.discrete || Math.abs(view.y.toPixel(up) - y) <= 1.5 * reach),
    );
  if (!points.length) return null;
  const lines = points.flatMap(([layer, across, up], n) => [
    ...(across === points[n - 1]?.[1]
      ? []
      : [`${panel.x.title.replace(" (log scale)", "") || "At"}: ${axisText(panel.x, across)}`]),
    `${layer.label}: ${axisText({ ...panel.y, ticks: null }, up)}`,
  ]);
  const dots = points.map(([, across, up]) => [view.x.toPixel(across), view.y.toPixel(up)]);
  return { x, y, text: lines.join("\n"), dots };
}

function describeFields(plot, { x, y }) {
  const { labelled: panel, view, now } = plot;
  const [across, up] = [view.x.toValue(x), view.y.toValue(y)];
  const lines = shownLayers(plot, (layer) => layer.kind === "Field")
    .filter((layer) => visible(layer, 0, now))
    .flatMap((layer) => fieldLines(layer, panel.legend, now, across, up));
  if (!lines.length) return null;
  return { x, y, text: [...new Set(lines), positionLine(panel, "x", across), positionLine(panel, "y", up)].join("\n") };
}

// `asked` has a place in pixels and a reach, or else a data point's row.
export function findHovered(plot, asked) {
  if (asked.row !== undefined) {
    const point = findRow(plot, asked.row);
    return point && describeItem(plot, point, asked);
  }
  const { left, top, width, height } = plot.view.area;
  if (asked.x < left || asked.x > left + width || asked.y < top || asked.y > top + height) return null;
  const nearest = nearestItem(plot, asked);
  if (nearest) return describeItem(plot, nearest, asked);
  return plot.panel.z ? null : (describeLines(plot, asked) ?? describeFields(plot, asked));
}
