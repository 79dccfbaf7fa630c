// Dragging a data point, which needs no drawing tool. A press that does not move stays a click.

import { clamp, div } from "./dom.js";

const REACH = { mouse: 7, touch: 14 }; // pixels
const START_PIXELS = 4;

export class PointDrag {
  constructor(player, live) {
    Object.assign(this, { player, live, held: null, ring: div("pl-held") });
    const { stage } = player;
    stage.addEventListener("pointerdown", (event) => this.press(event), true);
    stage.addEventListener("pointermove", (event) => this.move(event), true);
    for (const type of ["pointerup", "pointercancel"]) stage.addEventListener(type, () => this.release(), true);
    // A finger on a point moves the point and not the page.
    stage.addEventListener("touchmove", (event) => this.held && event.preventDefault(), { passive: false });
    stage.addEventListener("click", (event) => this.dragged && event.stopPropagation(), true);
  }

  // The plot and the point under the pointer, in the model's units.
  pointAt(event) {
    const { page, panels, sketch } = this.player;
    const plot = panels.find(({ panel }) => panel.drawable);
    if (!page.pen || sketch.active || !plot?.view || plot.panel.z || !plot.area.contains(event.target)) return null;
    if (event.target.closest("button, a")) return null;
    const [left, top] = plot.pointer(event);
    let [nearest, least] = [null, REACH[event.pointerType] ?? REACH.touch];
    for (const [xs, ys] of plot.panel.movable) {
      for (let i = 0; i < xs.length; i++) {
        const distance = Math.hypot(plot.view.x.toPixel(xs[i]) - left, plot.view.y.toPixel(ys[i]) - top);
        if (distance <= least) [nearest, least] = [[xs[i], ys[i]], distance];
      }
    }
    return nearest && { plot, from: toData(plot, nearest), start: [left, top] };
  }

  press(event) {
    if (this.held?.stroke) return;
    this.dragged = false;
    this.held = event.isPrimary && !event.button ? this.pointAt(event) : null;
    if (this.held) event.preventDefault(); // so that Plotly starts no drag of its own
  }

  move(event) {
    const { held } = this;
    if (!held) return void this.player.stage.classList.toggle("pl-over-point", Boolean(this.pointAt(event)));
    if (!event.isPrimary) return;
    if (!event.buttons) return this.release();
    const { plot, from, start } = held;
    const [x, y] = plot.pointer(event);
    if (!held.stroke && Math.hypot(x - start[0], y - start[1]) < START_PIXELS) return;
    if (!held.stroke) {
      plot.area.setPointerCapture(event.pointerId);
      plot.area.append(this.ring);
      plot.hover(null);
      if (this.player.transport.playing) this.player.transport.jump(Infinity);
    }
    event.stopPropagation();
    const { area } = plot.view;
    const pixel = [clamp(x, area.left, area.left + area.width), clamp(y, area.top, area.top + area.height)];
    const at = (left, top) => toData(plot, [plot.view.x.toValue(left), plot.view.y.toValue(top)]);
    const reach = at(2, 0).map((value, axis) => value - at(0, 2)[axis]);
    this.ring.style.translate = `${pixel[0]}px ${pixel[1]}px`;
    held.stroke = { type: "stroke", tool: "move", label: "", path: [from, at(...pixel)], reach };
    this.live.follow(held.stroke);
  }

  release() {
    const stroke = this.held?.stroke;
    this.held = null;
    if (!stroke) return;
    this.dragged = true;
    this.ring.remove();
    this.live.release(stroke);
  }
}

const toData = ({ panel }, [x, y]) => [panel.x.offset + panel.x.scale * x, panel.y.offset + panel.y.scale * y];
