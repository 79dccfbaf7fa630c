// A 3-D panel: an orthographic projection on the canvas, which needs no WebGL context.

import { polyline } from "./markers.js";
import { formatNumber } from "./plane.js";
import { FAINT, MUTED } from "./theme.js";

const RADIANS = Math.PI / 180;

export function spaceView(panel, width, height, [azimuth, elevation]) {
  const axes = [panel.x, panel.y, panel.z];
  const centre = axes.map((axis) => (axis.low + axis.high) / 2);
  const half = axes.map((axis) => (axis.high - axis.low) / 2);
  const unit = panel.equal ? half.map(() => Math.max(...half)) : [half[0], half[1], half[2] / 0.7];
  const [reachX, reachY, reachZ] = half.map((value, i) => value / unit[i]);
  const [sinA, cosA] = [Math.sin(azimuth * RADIANS), Math.cos(azimuth * RADIANS)];
  const [sinE, cosE] = [Math.sin(elevation * RADIANS), Math.cos(elevation * RADIANS)];
  // Sized for the widest turn, so that the picture does not pulse while it is turned.
  const floor = Math.hypot(reachX, reachY);
  const scale = Math.min((width - 50) / (2 * floor), (height - 24) / (2 * (floor * Math.abs(sinE) + reachZ * cosE)));
  const project = (vx, vy, vz, out) => {
    const x = (vx - centre[0]) / unit[0];
    const y = (vy - centre[1]) / unit[1];
    const z = ((vz ?? panel.z.low) - centre[2]) / unit[2];
    const away = x * sinA + y * cosA;
    out[0] = width / 2 + scale * (x * cosA - y * sinA);
    out[1] = height / 2 - 6 - scale * (z * cosE + away * sinE);
    out[2] = away * cosE - z * sinE;
  };
  return {
    area: { left: 0, top: 0, width, height },
    width,
    height,
    project,
    near: [sinA < 0, cosA < 0],
    flat: cosE < 0.25,
  };
}

function roundTicks(axis) {
  const [low, high] = [axis.low, axis.high].map((value) => axis.offset + axis.scale * value);
  const power = 10 ** Math.floor(Math.log10((high - low) / 5));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= (high - low) / 5);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => (first + i) * step).map((value) => ({
    at: (value - axis.offset) / axis.scale,
    text: formatNumber(value, high - low),
  }));
}

// The floor and the two far walls, with ticks along the edges nearest to the viewer.
export function paintBox(pen, panel, view, theme) {
  const axes = [panel.x, panel.y, panel.z];
  const end = (i, high) => (high ? axes[i].high : axes[i].low);
  const near = [end(0, view.near[0]), end(1, view.near[1]), panel.z.high];
  const far = [end(0, !view.near[0]), end(1, !view.near[1]), panel.z.low];
  const pixel = (point) => {
    const out = [];
    view.project(...point, out);
    return out;
  };
  const line = (color, ...points) => {
    pen.strokeStyle = theme.css(color);
    pen.beginPath();
    polyline(pen, points.map(pixel));
    pen.stroke();
  };
  const label = (text, point, [dx, dy], distance, size) => {
    const [x, y] = pixel(point);
    pen.font = `${size * theme.zoom}px ${theme.font}`;
    const half = pen.measureText(text).width / 2;
    const left = x + dx * (distance * theme.zoom + half);
    pen.fillText(
      text,
      Math.min(Math.max(left, half), view.width - half),
      Math.min(Math.max(y + dy * distance * theme.zoom, 8), view.height - 8),
    );
  };
  Object.assign(pen, { lineWidth: 1, fillStyle: theme.soft, textAlign: "center", textBaseline: "middle" });
  const sides = [far.with(0, near[0]), far.with(1, near[1])];
  const leftmost = pixel(sides[0])[0] < pixel(sides[1])[0] ? sides[0] : sides[1];
  axes.forEach((axis, i) => {
    const [a, b] = [0, 1, 2].filter((other) => other !== i);
    const edge = i === 2 ? leftmost : sides[1 - i];
    const [from, to] = [pixel(far.with(i, edge[i])), pixel(edge)];
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]) || 1;
    const outward = i === 2 ? [-1, 0] : [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
    const named = !(i === 2 && view.flat);
    for (const { at, text } of roundTicks(axis)) {
      const corner = far.with(i, at);
      line(FAINT, corner.with(a, near[a]), corner, corner.with(b, near[b]));
      if (named && !axis.ticks) label(text, edge.with(i, at), outward, 10, 11);
    }
    line(MUTED, edge.with(i, axis.low), edge.with(i, axis.high));
    if (named && i === 2) label(axis.title, edge.with(2, axis.high), [0, -1], 14, 13);
    else if (named) label(axis.title, edge.with(i, (axis.low + axis.high) / 2), outward, 32, 13);
  });
}
