// What lies under the pointer, for hover text and linked highlights.

import { vertices } from "./marks.js";
import { formatNumber } from "./plane.js";
import { item, linkOf, resolveAll, shownAt } from "./values.js";

const REACH = 9;

function gapToSegment(x, y, x0, y0, x1, y1) {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const along = Math.min(1, Math.max(0, ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy || 1)));
  return Math.hypot(x - x0 - along * dx, y - y0 - along * dy);
}

function gapToItem(layer, { pixels, each }, i, x, y) {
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
  return crossings.length % 2 ? REACH : Infinity;
}

function position(layer, i, panel) {
  const names = panel.z ? ["x", "y", "z"] : ["x", "y"];
  const lines = names.map((name) => {
    const axis = panel[name];
    const value = formatNumber(
      axis.offset + axis.scale * item(layer[name], i),
      axis.log ? 0 : axis.scale * (axis.high - axis.low),
    );
    return `${axis.title || panel.title}: ${axis.ticks?.[item(layer[name], i).toFixed(1)] ?? value}`;
  });
  return lines.join("\n");
}

export function findHovered(panel, view, now, x, y) {
  let best = null;
  for (const source of panel.layers) {
    if (source.x === undefined || (source.link === null && source.tips === null && !source.coordinates)) continue;
    const layer = resolveAll(source, now);
    const shape = vertices(layer, view, now);
    for (let i = 0; i < shape.items; i++) {
      if (!shownAt(layer, i, now.step) || !(item(layer.opacity, i) > 0)) continue;
      const gap = gapToItem(layer, shape, i, x, y);
      if (gap <= (best?.gap ?? REACH)) best = { gap, layer, i };
    }
  }
  if (!best) return null;
  const { layer, i } = best;
  const text = [item(layer.tips, i), layer.coordinates && position(layer, i, panel)].filter(Boolean).join("\n");
  return { text, link: linkOf(layer, i) };
}
