// Fields and images: grids of bytes, tinted and stretched over the plot.

import { polyline } from "./markers.js";
import { DASHES } from "./marks.js";
import { INK } from "./theme.js";
import { opacityOf } from "./values.js";

const scratch = document.createElement("canvas");

function paintPixels(pen, image, left, top, width, height) {
  Object.assign(scratch, { width: image.width, height: image.height });
  scratch.getContext("2d").putImageData(image, 0, 0);
  pen.drawImage(scratch, left, top, width, height);
}

function rectangle([x0, x1, y0, y1], view) {
  const [left, top] = [view.x.toPixel(x0), view.y.toPixel(y1)];
  return [left, top, view.x.toPixel(x1) - left, view.y.toPixel(y0) - top];
}

export function paintImage(pen, layer, view, now) {
  pen.globalAlpha = opacityOf(layer, 0, now);
  if (!pen.globalAlpha) return;
  const [rows, columns, channels = 1] = layer.pixels.shape;
  const image = new ImageData(columns, rows);
  for (let i = 0; i < rows * columns; i++) {
    for (let c = 0; c < 3; c++) image.data[4 * i + c] = layer.pixels[i * channels + (c % channels)];
    image.data[4 * i + 3] = 255;
  }
  pen.imageSmoothingEnabled = false;
  paintPixels(pen, image, ...rectangle(layer.extent, view));
  pen.imageSmoothingEnabled = true;
}

// Marching squares: the line where `values` crosses `level`, as joined runs of points in grid units.
function contour(values, rows, columns, level) {
  const following = new Map(); // an edge of the grid -> the next edge along the line
  const high = (node) => values[node] > level;
  for (let r = 0; r < rows - 1; r++) {
    for (let node = r * columns; node < (r + 1) * columns - 1; node++) {
      const above = node + columns;
      const first = high(node);
      if (first === high(node + 1) && first === high(above) && first === high(above + 1)) continue;
      const around = [node, node + 1, above + 1, above];
      // Edge 2n joins node n to its right-hand neighbour, and edge 2n + 1 to the one above.
      const edges = [2 * node, 2 * node + 3, 2 * above, 2 * node + 1];
      for (let side = 0; side < 4; side++) {
        if (high(around[side]) || !high(around[(side + 1) % 4])) continue;
        let exit = (side + 1) % 4;
        while (high(around[(exit + 1) % 4])) exit = (exit + 1) % 4;
        following.set(edges[side], edges[exit]);
      }
    }
  }
  const crossing = (edge) => {
    const [node, upward] = [edge >> 1, edge & 1];
    const share = (level - values[node]) / (values[node + (upward ? columns : 1)] - values[node]);
    return [(node % columns) + (upward ? 0 : share), Math.floor(node / columns) + (upward ? share : 0)];
  };
  const entered = new Set(following.values());
  const open = [...following.keys()].filter((edge) => !entered.has(edge));
  const lines = [];
  for (let edge of [...open, ...following.keys()]) {
    if (!following.has(edge)) continue;
    const line = [crossing(edge)];
    while (following.has(edge)) {
      const next = following.get(edge);
      following.delete(edge);
      edge = next;
      line.push(crossing(edge));
    }
    lines.push(line);
  }
  return lines;
}

// On a zoomed plot, `sharp` fields cover the part in view, and the others whatever lies around that `hole`.
export function paintField(pen, layer, view, now, theme) {
  if (layer.sharp && !view.zoomed) return;
  if (!layer.hole || !view.zoomed) return paintGrid(pen, layer, view, now, theme);
  const [left, top, width, height] = rectangle(layer.hole, view);
  const { area } = view;
  const gaps = [left - area.left, top - area.top];
  if (Math.max(...gaps, area.width - width - gaps[0], area.height - height - gaps[1]) < 0.5) return;
  pen.save();
  pen.beginPath();
  pen.rect(0, 0, view.width, view.height);
  pen.rect(left + width, top, -width, height); // the other way round, which leaves it out
  pen.clip();
  paintGrid(pen, layer, view, now, theme);
  pen.restore();
}

function paintGrid(pen, layer, view, now, theme) {
  const opacity = opacityOf(layer, 0, now);
  if (!opacity) return;
  const { strength, classes, tint } = layer;
  const [rows, columns] = strength.shape;
  const colors = Array.from(layer.palette, theme.channels);
  const tinted = Array.from(layer.palette, (color) => !layer.untinted?.includes(color));
  const image = new ImageData(columns, rows);
  for (let i = 0; i < strength.length; i++) {
    const at = 4 * ((rows - 1 - Math.floor(i / columns)) * columns + (i % columns));
    const code = classes ? classes[i] % colors.length : 0;
    if (!tinted[code]) continue;
    const color = colors[code];
    for (let c = 0; c < 3; c++) image.data[at + c] = color[c];
    image.data[at + 3] = 255 * tint[0] + (tint[1] - tint[0]) * strength[i];
  }
  const [left, top, width, height] = rectangle(layer.extent, view);
  const [dx, dy] = [width / (columns - 1), height / (rows - 1)];
  pen.globalAlpha = opacity;
  pen.save();
  pen.beginPath();
  pen.rect(left, top, width, height);
  pen.clip();
  paintPixels(pen, image, left - dx / 2, top - dy / 2, width + dx, height + dy);

  const trace = (values, level, color, lineWidth, dash) => {
    pen.beginPath();
    for (const line of contour(values, rows, columns, level)) {
      polyline(
        pen,
        line.map(([x, y]) => [left + x * dx, top + height - y * dy]),
      );
    }
    Object.assign(pen, {
      strokeStyle: theme.css(color),
      lineWidth: lineWidth * theme.zoom,
      lineJoin: "round",
      lineCap: "butt",
    });
    pen.setLineDash(DASHES[dash].map((length) => length * theme.zoom));
    pen.stroke();
  };
  if (!classes) for (const level of layer.levels) trace(strength, level, layer.palette[0], 1, "solid");
  else if (layer.border > 0 || layer.levels.length) {
    const signed = new Float32Array(strength.length);
    [...new Set(classes)].forEach((code, i, present) => {
      for (let node = 0; node < signed.length; node++)
        signed[node] = (classes[node] === code ? 1 : -1) * (strength[node] + 0.01);
      // The last class's border is already drawn, as parts of the others'.
      if (layer.border > 0 && i < present.length - 1) trace(signed, 0, INK, layer.border, "solid");
      for (const level of layer.levels) trace(signed, level, INK, 1.2, "dash");
    });
  }
  pen.restore();
}
