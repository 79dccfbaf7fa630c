// The gestures that zoom and pan a 2-D plot. Plotly carries out box zoom and pan, but the canvas lies on top and
// hands it only the presses that nothing else wants. To keep a press, call `preventDefault` on its "pointerdown".

import { clamp } from "./dom.js";

const DRAG_PIXELS = 9; // a shorter move is a click, for Plotly too
const DOUBLE_CLICK_MS = 300;
const WHEEL_REST_MS = 200;
const KEY_MOVES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const KEY_SHARE = 0.1; // of the plot, for one press of an arrow key

const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

export class Zoom {
  awake = false; // an interactive chart takes longer to draw, so a plot has none until it is approached
  tool = null; // "zoom" or "pan", once it is chosen in the mode bar; until then a finger scrolls the page

  constructor(plot) {
    this.plot = plot;
    const on = (node, type, handle) =>
      node.addEventListener(type, (event) => plot.view && !plot.panel.z && handle(event), { passive: false });
    for (const type of ["pointerenter", "focusin"]) on(plot.node, type, () => this.wake());
    on(plot.area, "pointerdown", (event) => this.onPress(event));
    on(plot.area, "pointermove", (event) => this.onMove(event));
    for (const type of ["pointerup", "pointercancel"]) on(plot.area, type, (event) => this.onRelease(event));
    for (const type of ["touchstart", "touchmove", "touchend", "touchcancel"])
      on(plot.area, type, (event) => this.onTouch(event));
    on(plot.area, "wheel", (event) => this.onWheel(event));
    on(plot.area, "dblclick", () => plot.overlay || this.reset());
    on(plot.area, "keydown", (event) => this.onKey(event));
  }

  wake() {
    if (this.awake) return;
    this.awake = true;
    this.plot.traces = null;
    this.plot.player.repaint();
  }

  set(ranges, settled = true) {
    const { player, viewport } = this.plot;
    for (const panel of player.panels) if (panel.viewport?.sameAxesAs(viewport)) panel.viewport.set(ranges, settled);
    player.repaint();
  }

  reset() {
    clearTimeout(this.clicking);
    this.set(null);
  }

  // Plotly reports what its mode bar or its drag has done.
  onRelayout(changes, finished) {
    this.tool = changes.dragmode ?? this.tool;
    const ranges = ["xaxis", "yaxis"].map((axis) =>
      `${axis}.range[0]` in changes ? [changes[`${axis}.range[0]`], changes[`${axis}.range[1]`]] : null,
    );
    // While a box is being drawn, the ranges are only those that it would give.
    if (ranges.some(Boolean) && (finished || this.tool === "pan"))
      this.set(this.plot.viewport.changedTo(ranges), finished);
  }

  // A place as shares of the plot's width and height, from its bottom left corner.
  shares(event) {
    const [x, y] = this.plot.pointer(event);
    const { left, top, width, height } = this.plot.view.area;
    return [(x - left) / width, 1 - (y - top) / height];
  }

  inside(event) {
    return this.shares(event).every((share) => share >= 0 && share <= 1);
  }

  onPress(event) {
    // A finger cannot hover, so the mode bar shows on the plot that was touched last.
    for (const { node } of this.plot.player.panels)
      node.classList.toggle("pl-touched", node === this.plot.node && event.pointerType === "touch");
    this.dragged = false;
    this.press = event.isPrimary && !event.button && !this.plot.overlay && this.inside(event) ? event : null;
  }

  onMove(event) {
    const { press, plot } = this;
    if (!press || !event.buttons || this.dragged || distance(event, press) < DRAG_PIXELS) return;
    this.dragged = true;
    if (press.defaultPrevented || (press.pointerType === "touch" && !this.tool)) return;
    plot.area.setPointerCapture(event.pointerId);
    this.dragging = plot.chart.beginDrag(press);
  }

  onRelease(event) {
    this.press = null;
    this.endDrag(event);
  }

  endDrag(event) {
    if (!this.dragging) return;
    this.dragging.endDrag(event);
    this.dragging = null;
    this.plot.traces = null;
    this.plot.player.repaint();
  }

  // Calls `act` for a click that is neither the end of a drag nor part of a double click that resets the zoom.
  onClick(event, act) {
    clearTimeout(this.clicking);
    if (this.dragged) return;
    if (!this.plot.viewport.ranges) act();
    else if (event.detail < 2) this.clicking = setTimeout(act, DOUBLE_CLICK_MS);
  }

  onWheel(event) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    // A wheel's notch is about 100 pixels or 3 lines. A pinch on a touchpad comes as many small moves.
    const amount = clamp(event.deltaY * (event.deltaMode ? 30 : 1), -25, 25);
    const place = this.shares(event).map((share) => clamp(share, 0, 1));
    this.set(this.plot.viewport.scaled(Math.exp(amount / 100), place), false);
    clearTimeout(this.resting);
    this.resting = setTimeout(() => this.set(this.plot.viewport.ranges), WHEEL_REST_MS);
  }

  onTouch(event) {
    const { plot, pinch, press } = this;
    const [a, b] = [...event.touches].filter(({ target }) => plot.area.contains(target));
    this.pinch = null;
    if (b && !plot.overlay && !press?.defaultPrevented) {
      this.endDrag(a);
      const place = this.shares({ clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 });
      Object.assign(this, { press: null, pinch: { place, spread: Math.max(distance(a, b), 1) } });
      if (pinch) this.set(plot.viewport.scaled(pinch.spread / this.pinch.spread, pinch.place, place), false);
    } else if (pinch) this.set(plot.viewport.ranges);
    const held = event.type === "touchmove" && press && (this.tool || press.defaultPrevented);
    if (event.cancelable && (this.pinch || held)) event.preventDefault();
  }

  // The arrow keys pan while the focus is in the mode bar, unless a click has put it there.
  onKey(event) {
    const direction = KEY_MOVES[event.key];
    if (!direction || !event.target.matches(".modebar :not(:hover)")) return;
    event.preventDefault();
    const from = direction.map((sign) => sign * KEY_SHARE);
    this.set(this.plot.viewport.scaled(1, from, [0, 0]));
  }
}
