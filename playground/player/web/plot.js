// One plot. Plotly draws the axes and the traces that keep still; a canvas above it draws what moves.

import { Chart } from "./chart.js";
import { withSharpFields } from "./detail.js";
import { clamp, div, element } from "./dom.js";
import { Handles } from "./handles.js";
import { visibleLayers } from "./hiding.js";
import { Heading } from "./legend.js";
import { paintLabels, paintLines, paintPoints } from "./marks.js";
import { planeView, plotlyLayout, plotlyTrace } from "./plane.js";
import { paintField, paintImage } from "./rasters.js";
import { paintBox, spaceView } from "./space.js";
import { isList, onClock, resolve, resolveAll, shownAt } from "./values.js";
import { Viewport } from "./viewport.js";
import { Zoom } from "./zoom.js";

const PAINTERS = { Points: paintPoints, Lines: paintLines, Labels: paintLabels, Field: paintField, Image: paintImage };

export class Plot {
  constructor(player) {
    this.player = player;
    this.heading = new Heading(player);
    this.canvas = element("canvas", { class: "pl-canvas", role: "img" });
    this.tip = element("div", { class: "pl-tip", hidden: "" });
    this.area = div("pl-area", this.canvas, this.tip);
    this.node = div("pl-panel", this.heading.node, this.area);
    this.viewport = new Viewport();
    this.zoom = new Zoom(this);
    [this.chart, this.spare] = [new Chart(this.zoom), new Chart(this.zoom)];
    this.area.prepend(this.chart.node);
    this.handles = new Handles(this);
    this.turn = [0, 0];
    this.area.addEventListener("pointermove", (event) => this.onMove(event));
    player.inspector.watch(this);
    this.area.addEventListener("click", (event) => this.zoom.onClick(event, () => this.onClick(event)));
  }

  // Panels of one `group` share a legend.
  show(panel, theme, group) {
    const sharp = panel === this.panel ? this.sharp : [];
    Object.assign(this, { panel, theme, group, traces: null, labels: null });
    this.heading.show(panel, theme, group);
    this.viewport.show(panel);
    this.sharpen(sharp);
    this.handles.show(panel.handles);
    this.canvas.ariaLabel = panel.title;
    this.area.dataset.equal = panel.equal;
    this.area.dataset.pointer = panel.z ? "turn" : panel.click ? "place" : panel.seek ? "seek" : "";
    this.node.style.setProperty(
      "--aspect",
      panel.equal && !panel.z
        ? clamp((panel.x.high - panel.x.low) / (panel.y.high - panel.y.low), 0.9, 2)
        : panel.aspect,
    );
  }

  // `sharp` are finer fields for the part in view.
  sharpen(sharp) {
    const { layers, legend } = this.panel;
    this.sharp = sharp;
    this.layers = visibleLayers(withSharpFields(layers, sharp), legend, this.player.hiddenIn(this.group));
  }

  measure() {
    const size = [Math.max(this.area.clientWidth, 60), Math.max(this.area.clientHeight, 60)];
    if (String(size) !== String(this.size)) Object.assign(this, { size, traces: null });
  }

  paint(moment) {
    const { panel, theme, canvas, viewport } = this;
    const now = onClock(panel.clock, moment);
    this.now = now;
    this.heading.paint(now);
    const relabel = resolve(panel.relabel, now);
    this.relabelAs(relabel);
    const whole = { ...panel, ...relabel, layers: this.layers };
    this.labelled = { ...whole, ...viewport.axes(whole) };
    if (panel.z) {
      const [azimuth, elevation] = resolve(panel.camera, now);
      this.view = spaceView(panel, ...this.size, [azimuth + this.turn[0], clamp(elevation + this.turn[1], 0, 90)]);
    } else {
      const ticked = [panel.y, viewport.axes(panel, viewport.settled)?.y ?? panel.y];
      this.view = planeView({ ...panel, ...viewport.axes(panel) }, ...this.size, theme.zoom, ticked);
      this.view.zoomed = Boolean(viewport.ranges);
    }
    const charted = this.paintChart(now);
    const [width, height] = this.size.map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const pen = canvas.getContext("2d");
    pen.reset();
    pen.scale(devicePixelRatio, devicePixelRatio);
    this.paintLayers(pen);
    return charted;
  }

  paintLayers(pen) {
    const { panel, view, now, theme } = this;
    if (panel.z && !panel.bare) paintBox(pen, this.labelled, view, theme);
    pen.save();
    pen.beginPath();
    pen.rect(view.area.left, view.area.top, view.area.width, view.area.height);
    pen.clip();
    for (const layer of this.layers) {
      const over = layer.until !== null && !isList(layer.until) && now.step >= layer.until;
      const concealed = layer.reveal !== null && layer.reveal !== now.hover?.[0];
      if (!over && !concealed) PAINTERS[layer.kind]?.(pen, resolveAll(layer, now), view, now, theme);
    }
    this.player.inspector.paintMarks(this, pen);
    this.overlay?.(pen);
    pen.restore();
    if (!this.overlay) this.handles.paint(pen, now, theme);
  }

  paintChart(now) {
    // During its own drag, Plotly moves the axes itself.
    if (!globalThis.Plotly || this.zoom.dragging === this.chart) return null;
    const { panel, theme, view } = this;
    const framing = String([this.viewport.ranges, view.area.left]);
    if (framing !== this.framing) Object.assign(this, { framing, traces: null });
    const traces = panel.layers
      .filter((layer) => layer.kind === "Trace" && shownAt(layer, 0, now.step))
      .map((layer) => resolve(layer.spec, now));
    if (this.traces?.length === traces.length && traces.every((trace, i) => trace === this.traces[i])) return null;
    this.traces = traces;
    this.chart.node.hidden = Boolean(panel.z) || (panel.bare && !traces.length && !this.zoom.awake);
    if (this.chart.node.hidden) return null;
    const { left, top, width } = view.area;
    if (this.zoom.awake) this.chart.node.style.cssText = `--top: ${top}px; --right: ${view.width - left - width}px`;
    const data = traces.map((trace) => plotlyTrace(trace, theme));
    return this.chart.draw({ data, layout: plotlyLayout(this.labelled, this.view, theme) });
  }

  // Where a run renames its axes, the earlier ones are put by: Plotly takes a whole frame to draw them again.
  relabelAs(relabel) {
    const labels = JSON.stringify(relabel);
    if (labels === this.labels) return;
    if (this.labels) {
      this.chart.node.replaceWith(this.spare.node);
      [this.chart, this.spare] = [this.spare, this.chart];
    }
    Object.assign(this, { labels, traces: null });
  }

  pointer(event) {
    const box = this.area.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  onMove(event) {
    if (!this.view || this.overlay || this.player.drag || this.zoom.dragging) return this.hover(null);
    if (this.view.zoomed && !this.zoom.inside(event)) return this.hover(null);
    const [x, y] = this.pointer(event);
    const previous = this.lastPointer ?? [x, y];
    this.lastPointer = [x, y];
    if (this.panel.z && event.buttons) {
      this.turn = [this.turn[0] + (x - previous[0]) / 2, clamp(this.turn[1] + (y - previous[1]) / 2, -90, 90)];
      return this.player.repaint();
    }
    this.hover(x, y);
  }

  hover(x, y) {
    const { inspector } = this.player;
    if (x !== null) return inspector.ask({ plot: this, x, y });
    this.lastPointer = null;
    if (inspector.target?.plot === this) inspector.ask(null);
  }

  onClick(event) {
    const { panel, view } = this;
    if (panel.z || this.overlay || (panel.click === "query" && this.player.inspector.tappedPoint)) return;
    const [x, y] = this.pointer(event);
    const { left, top, width, height } = view.area;
    if (x < left || x > left + width || y < top || y > top + height) return;
    if (panel.click)
      this.player.outbox.send({
        type: "gesture",
        name: panel.click,
        x: view.x.toValue(x),
        y: view.y.toValue(y),
        item: 0,
      });
    else if (panel.seek) {
      const gaps = Array.from(panel.seek, (value) => Math.abs(view.x.toPixel(value) - x));
      this.player.transport.jump(gaps.indexOf(Math.min(...gaps)));
    }
  }

  destroy() {
    this.chart.destroy();
    this.spare.destroy();
    this.node.remove();
  }
}
