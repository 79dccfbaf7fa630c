// Points, lines and labels. A pen is a canvas context, or the SVG recorder that stands in for one.

import { clamp } from "./dom.js";
import { formulaRuns, MATH_FONT } from "./formula.js";
import { symbolFor } from "./markers.js";
import { Sheet, stampMarker } from "./stamps.js";
import { PAPER } from "./theme.js";
import { isList, item, opacityOf } from "./values.js";

const SMALLEST_TEXT = 7;
const DENSE = 400; // points in view; the rest go on a sheet

export const DASHES = { solid: [], dash: [6, 4], dot: [1.5, 3.5] };

// Every vertex of a layer in pixels, as x, y and depth.
export function vertices(layer, view, now) {
  const list = [layer.x, layer.y, layer.z].find(isList);
  const count = list ? list.length : 1;
  const pixels = new Float32Array(3 * count);
  const out = [0, 0, 0];
  const drag = layer.follows && now.drag?.name === layer.follows ? now.drag : null;
  for (let i = 0; i < count; i++) {
    let x = item(layer.x, i);
    let y = item(layer.y, i);
    if (drag) {
      const pull = isList(layer.pull) ? layer.pull[i % layer.pull.length] : layer.pull;
      x += pull * drag.dx;
      y += pull * drag.dy;
    }
    view.project(x, y, item(layer.z, i), out);
    pixels[3 * i] = out[0];
    pixels[3 * i + 1] = out[1];
    pixels[3 * i + 2] = out[2];
  }
  const each = layer.kind !== "Lines" ? 1 : (list?.shape?.[1] ?? count);
  return { pixels, each, items: each ? count / each : 0 };
}

export function paintPoints(pen, layer, view, now, theme) {
  const { pixels, items } = vertices(layer, view, now);
  const style = {};
  let [shown, sheet] = [0, null];
  // Data points shrink with a small plot, so that they do not merge on a phone.
  const scale = theme.zoom * (layer.coordinates ? clamp(view.area.width / 450, 0.75, 1) : 1);
  for (let i = 0; i < items; i++) {
    const opacity = opacityOf(layer, i, now);
    style.radius = (item(layer.size, i) * scale) / 2;
    if (!(opacity > 0 && style.radius > 0) || Number.isNaN(pixels[3 * i] + pixels[3 * i + 1])) continue;
    style.color = item(layer.color, i);
    style.symbol = item(layer.symbol, i) ?? symbolFor(style.color);
    style.hollow = item(layer.hollow, i);
    style.outline = item(layer.outline, i);
    if (++shown > DENSE && !pen.vector) sheet ??= new Sheet(pen);
    if (sheet) sheet.stamp(pixels[3 * i], pixels[3 * i + 1], style, opacity, theme);
    else {
      pen.globalAlpha = opacity;
      stampMarker(pen, pixels[3 * i], pixels[3 * i + 1], style, theme);
    }
  }
  sheet?.finish();
}

function arrowHead(pen, pixels, last, size) {
  const [x, y] = [pixels[last], pixels[last + 1]];
  const [dx, dy] = [x - pixels[last - 3], y - pixels[last - 2]];
  const length = Math.min(size, 0.6 * Math.hypot(dx, dy));
  if (!(length > 0.5)) return;
  const angle = Math.atan2(dy, dx);
  pen.moveTo(x - length * Math.cos(angle - 0.45), y - length * Math.sin(angle - 0.45));
  pen.lineTo(x, y);
  pen.lineTo(x - length * Math.cos(angle + 0.45), y - length * Math.sin(angle + 0.45));
}

function farthestFirst({ pixels, each, items }) {
  const depth = (i) => pixels[3 * i * each + 2] + pixels[3 * (i * each + (each >> 1)) + 2] || 0;
  return Array.from({ length: items }, (_, i) => i).sort((a, b) => depth(b) - depth(a));
}

export function paintLines(pen, layer, view, now, theme) {
  const shape = vertices(layer, view, now);
  const { pixels, each, items } = shape;
  const order = layer.z !== null && layer.fill ? farthestFirst(shape) : null;
  pen.setLineDash(DASHES[layer.dash].map((length) => length * theme.zoom));
  pen.lineJoin = "round";
  pen.lineCap = layer.dash === "solid" ? "round" : "butt";
  for (let n = 0; n < items; n++) {
    const i = order ? order[n] : n;
    const opacity = opacityOf(layer, i, now);
    if (!(opacity > 0)) continue;
    const end = 3 * (i * each + Math.min(each, item(layer.upto, i) ?? each));
    let last = -1;
    pen.beginPath();
    for (let v = 3 * i * each; v < end; v += 3) {
      if (Number.isNaN(pixels[v] + pixels[v + 1])) continue;
      if (last === v - 3) pen.lineTo(pixels[v], pixels[v + 1]);
      else pen.moveTo(pixels[v], pixels[v + 1]);
      last = v;
    }
    if (last < 0) continue;
    const [fill, width] = [item(layer.fill, i), item(layer.width, i) * theme.zoom];
    const color = theme.css(item(layer.color, i));
    if (fill > 0) {
      pen.closePath();
      pen.globalAlpha = opacity * fill;
      pen.fillStyle = color;
      pen.fill();
    }
    if (width > 0) {
      if (layer.arrow) arrowHead(pen, pixels, last, 6 * theme.zoom + 2 * width);
      pen.globalAlpha = opacity;
      pen.strokeStyle = color;
      pen.lineWidth = width;
      pen.stroke();
    }
  }
  pen.setLineDash([]);
}

function paintText(pen, text, x, y, size, layer, theme) {
  const runs = layer.math ? formulaRuns(text) : [{ text, level: 0 }];
  const family = layer.math ? MATH_FONT : theme.font;
  for (const run of runs) {
    run.font = `${run.italic ? "italic " : ""}${size * (run.level ? 0.72 : 1)}px ${family}`;
    pen.font = run.font;
    run.width = pen.measureText(run.text).width;
  }
  const start = x - runs.reduce((sum, run) => sum + run.width, 0) * { left: 0, center: 0.5, right: 1 }[layer.align];
  // First a halo in the background's colour, which keeps text legible over other marks.
  for (const method of layer.color === PAPER ? ["fillText"] : ["strokeText", "fillText"]) {
    let left = start;
    for (const run of runs) {
      pen.font = run.font;
      pen[method](run.text, left, y - 0.3 * size * run.level);
      left += run.width;
    }
  }
}

export function paintLabels(pen, layer, view, now, theme) {
  const { pixels, items } = vertices(layer, view, now);
  Object.assign(pen, {
    textAlign: "left",
    textBaseline: "middle",
    lineJoin: "round",
    lineWidth: 3,
    strokeStyle: theme.css(PAPER),
  });
  for (let i = 0; i < items; i++) {
    const opacity = opacityOf(layer, i, now);
    const text = item(layer.text, i);
    if (!(opacity > 0 && text) || Number.isNaN(pixels[3 * i] + pixels[3 * i + 1])) continue;
    pen.globalAlpha = opacity;
    pen.fillStyle = theme.css(item(layer.color, i));
    let size = item(layer.size, i) * theme.zoom;
    const lines = text.split("\n");
    if (layer.room !== null) {
      pen.font = `${size}px ${theme.font}`;
      const room = view.x.toPixel(item(layer.room, i)) - view.x.toPixel(0);
      size *= Math.min(1, room / Math.max(...lines.map((line) => pen.measureText(line).width)));
      if (size < SMALLEST_TEXT * theme.zoom) continue;
    }
    lines.forEach((line, row) => {
      const y = pixels[3 * i + 1] + layer.shift[1] * theme.zoom + 1.2 * size * (row - (lines.length - 1) / 2);
      paintText(pen, line, pixels[3 * i] + layer.shift[0] * theme.zoom, y, size, layer, theme);
    });
  }
}
