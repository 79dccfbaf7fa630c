// The part of a 2-D plot that is in view. A range is [low, high] as Plotly has it: in the data's own units,
// or their logarithms on a logarithmic axis.

import { clamp } from "./dom.js";
import { fromRange, rangeOf } from "./plane.js";

const AXES = ["x", "y"];
const [MIN_SCALE, MAX_SCALE] = [1 / 100, 8]; // of the whole axis; further in, the canvas distorts long lines

const length = ([low, high]) => high - low;
const middle = ([low, high]) => (low + high) / 2;
const overlap = (a, b) => Math.max(...a) > Math.min(...b) && Math.min(...a) < Math.max(...b);

export class Viewport {
  ranges = null; // of x and y; null while the whole plot is in view
  settled = null; // the ranges as the last gesture left them

  // The zoom stays for as long as the axes show the same quantities, and something is in view.
  show(panel) {
    const quantities = String([Boolean(panel.z), ...AXES.flatMap((name) => [panel[name].title, panel[name].log])]);
    const whole = AXES.map((name) => rangeOf(panel[name]));
    const moved = String(whole) !== String(this.whole);
    const lost =
      quantities !== this.quantities || (moved && this.ranges?.some((range, i) => !overlap(range, whole[i])));
    Object.assign(this, { panel, quantities, whole });
    this.set(lost ? null : this.ranges);
  }

  // Plots with the same axes zoom together.
  sameAxesAs(other) {
    return this.quantities === other.quantities && String(this.whole) === String(other.whole);
  }

  get current() {
    return this.ranges ?? this.whole;
  }

  set(ranges, settled = true) {
    this.ranges = ranges?.flat().every(Number.isFinite) ? this.allowed(ranges) : null;
    if (settled) this.settled = this.ranges;
  }

  allowed(ranges) {
    let scales = ranges.map((range, i) => clamp(length(range) / length(this.whole[i]), MIN_SCALE, MAX_SCALE));
    if (this.panel.equal) scales = scales.map(() => Math.max(...scales));
    const fitted = ranges.map((range, i) =>
      [-0.5, 0.5].map((side) => middle(range) + side * scales[i] * length(this.whole[i])),
    );
    const near = (range, i) => range.every((end, n) => Math.abs((end - this.whole[i][n]) / length(range)) < 1e-6);
    return fitted.every(near) ? null : fitted;
  }

  // The ranges after a box zoom or a pan. With equal scales, a box that spans one axis only decides both.
  changedTo(ranges) {
    const scale = ranges.map((range, i) => range && length(range) / length(this.current[i])).find(Boolean);
    const scaled = this.scaled(this.panel.equal ? scale : 1, [0.5, 0.5]);
    return ranges.map((range, i) => range ?? scaled[i]);
  }

  // The ranges times `factor`, with what was at `from` now at `to`. Both are shares of the plot's sides.
  scaled(factor, from, to = from) {
    const scales = this.current.map((range, i) => length(range) / length(this.whole[i]));
    const possible = clamp(factor, MIN_SCALE / Math.max(...scales), MAX_SCALE / Math.min(...scales));
    return this.current.map((range, i) => {
      const low = range[0] + (from[i] - to[i] * possible) * length(range);
      return [low, low + possible * length(range)];
    });
  }

  // The x and y of `panel`, cut to the ranges.
  axes(panel, ranges = this.ranges) {
    return ranges && { x: fromRange(panel.x, ranges[0]), y: fromRange(panel.y, ranges[1]) };
  }
}
