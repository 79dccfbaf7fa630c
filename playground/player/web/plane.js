// A 2-D panel: where values land in pixels, and the Plotly layout whose axes agree with that.

import { INK, MUTED, PAPER } from "./theme.js";

const displayed = (axis, value) => axis.offset + axis.scale * value;

// An axis's ends as Plotly takes them, and the axis that has such ends.
export const rangeOf = (axis) =>
  [axis.low, axis.high].map((value) => (axis.log ? Math.log10(value) : displayed(axis, value)));

export function fromRange(axis, range) {
  const [low, high] = range.map((end) => (axis.log ? 10 ** end : (end - axis.offset) / axis.scale));
  return { ...axis, low, high };
}

// Plotly renders some HTML in its text.
const inert = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

export function formatNumber(value, span = 0) {
  const digits = span > 0 && value ? 4 + Math.max(0, Math.ceil(Math.log10(Math.abs(value) / span))) : 4;
  return String(Number(value.toPrecision(Math.min(digits, 15)))).replace("-", "−");
}

function scaleOf(axis, start, length) {
  const warp = axis.log ? Math.log10 : (value) => value;
  const low = warp(axis.low);
  const factor = length / (warp(axis.high) - low);
  const toValue = (pixel) => {
    const warped = low + (pixel - start) / factor;
    return axis.log ? 10 ** warped : warped;
  };
  // Canvas paths misbehave far outside the picture.
  const toPixel = (value) => Math.max(-1e6, Math.min(1e6, start + (warp(value) - low) * factor));
  return { toPixel, toValue };
}

function tickCharacters(axis) {
  if (axis.ticks) return Math.max(0, ...Object.values(axis.ticks).map((text) => text.length));
  if (axis.log) return 6;
  const [low, high] = [displayed(axis, axis.low), displayed(axis, axis.high)];
  const top = Math.floor(Math.log10(Math.max(Math.abs(low), Math.abs(high))));
  const bottom = Math.floor(Math.log10(Math.abs(high - low) / 5));
  if (top > 3 || top < -4) return 8 + Math.max(0, top - bottom - 1);
  return Math.max(top, 0) + 1 + (bottom < 0 ? 1 - bottom : 0) + (low < 0 ? 1 : 0);
}

// The margin has room for the ticks of every axis in `ticked`, so that it need not change during a gesture.
export function planeView(panel, width, height, zoom, ticked = [panel.y]) {
  const { x, y } = panel;
  const margin = panel.bare
    ? [2, 2, 2, 2]
    : [
        Math.max(...ticked.map(tickCharacters), 3) * 6.5 + (y.title ? 28 : 10),
        10,
        4,
        (tickCharacters(x) ? 20 : 6) + (x.title ? 22 : 0),
      ];
  const [left, right, top, bottom] = margin.map((pixels) => Math.round(pixels * zoom));
  const area = { left, top, width: Math.max(width - left - right, 20), height: Math.max(height - top - bottom, 20) };
  if (panel.equal) {
    const aspect = Math.abs((x.high - x.low) / (y.high - y.low));
    const fitted = Math.min(area.width, area.height * aspect);
    area.left += Math.round((area.width - fitted) / 2);
    area.top += panel.href ? 0 : Math.round((area.height - fitted / aspect) / 2);
    Object.assign(area, { width: Math.round(fitted), height: Math.round(fitted / aspect) });
  }
  const across = scaleOf(x, area.left, area.width);
  const up = scaleOf(y, area.top + area.height, -area.height);
  const project = (vx, vy, _vz, out) => {
    out[0] = across.toPixel(vx ?? Number.NaN);
    out[1] = up.toPixel(vy ?? Number.NaN);
  };
  return { area, width, height, x: across, y: up, project };
}

function plotlyAxis(axis, theme, length, spacing) {
  const range = rangeOf(axis);
  const span = Math.abs(range[1] - range[0]);
  const room = Math.max(2, Math.floor(length / spacing / theme.zoom));
  const layout = {
    type: axis.log ? "log" : "linear",
    range,
    title: { text: inert(axis.title), standoff: 4 * theme.zoom, font: { size: 13 * theme.zoom } },
    nticks: room + 1,
    exponentformat: "power",
    minexponent: 6,
    gridcolor: theme.grid,
    linecolor: theme.css(MUTED),
    showline: true,
    zeroline: false,
  };
  if (axis.log && span > 1.5) layout.dtick = Math.ceil(span / room);
  if (axis.log && Math.min(...range) > -4.5 && Math.max(...range) < 5) layout.tickformat = "~g";
  if (axis.whole && span <= room) layout.dtick = 1;
  if (axis.ticks) {
    layout.tickvals = Object.keys(axis.ticks).map((value) => displayed(axis, Number(value)));
    layout.ticktext = Object.values(axis.ticks).map(inert);
    layout.tickangle = 0;
  }
  return layout;
}

export function plotlyLayout(panel, { area, width, height }, theme) {
  // Plotly shades the outside of a zoom box to contrast with this colour, clear though it is.
  const clear = `rgba(${theme.channels(PAPER)},0)`;
  return {
    width,
    height,
    margin: {
      l: area.left,
      t: area.top,
      r: width - area.left - area.width,
      b: height - area.top - area.height,
      autoexpand: false,
    },
    xaxis: { ...plotlyAxis(panel.x, theme, area.width, 55), visible: !panel.bare },
    yaxis: { ...plotlyAxis(panel.y, theme, area.height, 36), visible: !panel.bare },
    font: { family: theme.font, size: 12 * theme.zoom, color: theme.soft },
    paper_bgcolor: clear,
    plot_bgcolor: clear,
    showlegend: false,
    modebar: { bgcolor: clear, color: theme.css(MUTED), activecolor: theme.css(INK) },
  };
}

// A `Trace` layer's spec as Plotly wants it: colour numbers named, and tables as lists of rows.
export function plotlyTrace(value, theme, key = "") {
  const isColor = key.endsWith("color");
  if (typeof value === "number") return isColor ? theme.css(value) : value;
  if (value === null || typeof value !== "object") return value;
  if (value.shape?.length === 2) {
    const [rows, columns] = value.shape;
    return Array.from({ length: rows }, (_, i) => Array.from(value.subarray(i * columns, (i + 1) * columns)));
  }
  if ("length" in value) return Array.from(value, (entry) => plotlyTrace(entry, theme, key));
  return Object.fromEntries(Object.entries(value).map(([name, entry]) => [name, plotlyTrace(entry, theme, name)]));
}
