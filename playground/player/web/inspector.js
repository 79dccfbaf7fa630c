// What the visitor is pointing at: its hover text, and a ring round the same data point in every panel.

import { clamp, setText } from "./dom.js";
import { findHovered, findRow } from "./hover.js";
import { INK } from "./theme.js";
import { resolve } from "./values.js";

const [MOUSE_REACH, FINGER_REACH] = [9, 18];

export class Inspector {
  constructor(player) {
    this.player = player;
    // A tap has no "leave", so its text stays until the next touch elsewhere.
    const options = { signal: player.closing.signal, capture: true };
    document.addEventListener(
      "pointerdown",
      ({ target }) => target.closest(".pl-area, .pl-bar") || this.ask(null),
      options,
    );
  }

  watch(plot) {
    const on = (type, listener) => plot.area.addEventListener(type, listener);
    on("pointerdown", (event) => {
      this.touched = event.pointerType === "touch";
      if (this.touched && !plot.overlay) plot.hover(...plot.pointer(event));
    });
    on("pointerenter", (event) => Object.assign(this, { touched: event.pointerType === "touch" }));
    on("pointerleave", (event) => event.pointerType === "touch" || plot.hover(null));
    on("pointercancel", () => plot.hover(null));
  }

  // `target` is { plot, x, y } for a place, { plot, row } for a data point chosen by keyboard, or null.
  ask(target) {
    if (this.target && this.target.plot !== target?.plot) this.target.plot.tip.hidden = true;
    this.target = target;
    this.paint();
  }

  // A finger on a data point asks about it, and does not move the query point.
  get tappedPoint() {
    return this.touched && this.rowNumber !== undefined;
  }

  onKey({ key, shiftKey }) {
    if (key === "Escape") this.ask(null);
    if (key.toLowerCase() !== "p") return;
    const plot = this.player.panels.find(({ panel }) => panel.layers?.some((layer) => layer.rows));
    const total = plot && this.recordsOf(plot)?.numbers.length;
    if (!total) return;
    const from = this.target?.row ?? (shiftKey ? 0 : -1);
    this.ask({ plot, row: (from + (shiftKey ? -1 : 1) + total) % total });
  }

  recordsOf(plot) {
    const owner = plot.panel.records ?? this.player.scene.panels.find((panel) => panel.records)?.records;
    return resolve(owner, plot.now);
  }

  find() {
    const { plot, x, y, row } = this.target;
    if (!plot.node.isConnected || !plot.view || this.player.drag) return null;
    const { ticks, unit } = this.player.scene;
    const stepName = (own) => {
      const step = plot.panel.clock?.indexOf(own) ?? own;
      return `${unit.toLowerCase()} ${ticks?.[step] ?? step}`;
    };
    const reach = this.touched ? FINGER_REACH : MOUSE_REACH;
    return findHovered(plot, { x, y, row, reach, stepName, records: this.recordsOf(plot) });
  }

  // The text follows the steps while the pointer rests.
  paint() {
    const found = this.target && this.find();
    if (this.target) this.showTip(this.target.plot, found);
    const marked = String([found?.rowNumber, found?.dots]);
    if (marked !== (this.marked ?? marked)) this.player.repaint();
    Object.assign(this, { marked, rowNumber: found?.rowNumber, dots: found?.dots });
    this.player.highlight(found?.link ?? null);
  }

  showTip({ tip, size }, found) {
    tip.hidden = !found?.text;
    if (tip.hidden) return;
    tip.ariaLive = this.target.row === undefined || this.player.transport.playing ? "off" : "polite";
    setText(tip, found.text);
    const gap = this.touched ? 24 : 16;
    const side = (at, length, own) =>
      clamp(at > length / 2 ? at - gap - own : at + gap, Math.min(0, length - own), length - own);
    tip.style.translate = `${side(found.x, size[0], tip.offsetWidth)}px ${side(found.y, size[1], tip.offsetHeight)}px`;
  }

  // A halo marks the points that the step's sentence names. The one under the pointer also gets a ring.
  paintMarks(plot, pen) {
    const { theme } = plot;
    const records = this.recordsOf(plot);
    const mark = (x, y, radius, ringed) => {
      Object.assign(pen, { fillStyle: theme.css(INK), strokeStyle: theme.css(INK), lineWidth: 2 * theme.zoom });
      pen.beginPath();
      pen.arc(x, y, radius * theme.zoom, 0, 2 * Math.PI);
      pen.globalAlpha = 0.2;
      pen.fill();
      pen.globalAlpha = 1;
      if (ringed) pen.stroke();
    };
    const markRow = (row, ringed) => {
      const point = row >= 0 && findRow(plot, row);
      if (point) mark(point.x, point.y, point.size / 2 + 8, ringed);
    };
    for (const row of resolve(records?.named, plot.now) ?? []) markRow(row, false);
    if (!this.player.panels.includes(plot)) return; // an exported picture shows no hover
    if (this.rowNumber !== undefined) markRow(records?.numbers.indexOf(this.rowNumber), true);
    if (this.target?.plot === plot) for (const [x, y] of this.dots ?? []) mark(x, y, 4, true);
  }
}
