// Drawing on the main plot. Strokes show at once, and go to Python in the data's own units when they end.

import { div, element, icon, iconButton } from "./dom.js";
import { swatch } from "./legend.js";
import { symbolFor } from "./markers.js";
import { stampMarker } from "./stamps.js";
import { ACCENT, MUTED, PAPER } from "./theme.js";

const TOOLS = {
  add: ["add_circle", "Add a point"],
  spray: ["blur_on", "Spray points"],
  move: ["open_with", "Move a point"],
  erase: ["ink_eraser", "Erase points"],
};
const BRUSH = 16; // radius in pixels
const SPRAY_SPACING = 7;
const MAX_PATH = 1000;

export class Sketch {
  constructor(player) {
    this.player = player;
    this.tool = "spray";
    this.active = false;
    this.toggle = element("button", {
      type: "button",
      class: "pl-button pl-draw",
      onclick: () => this.setActive(!this.active),
    });
    this.toolButtons = Object.entries(TOOLS).map(([tool, [name, label]]) => [
      tool,
      iconButton(name, label, () => this.choose({ tool })),
    ]);
    this.classes = div("pl-group");
    const command = (type) => () => player.outbox.send({ type });
    this.undo = iconButton("undo", "Undo", command("undo"));
    this.redo = iconButton("redo", "Redo", command("redo"));
    const clear = iconButton("delete", "Clear all points", () => this.finish({ tool: "clear", pixels: [] }));
    this.bar = div(
      "pl-sketch",
      div("pl-group", ...this.toolButtons.map(([, button]) => button)),
      this.classes,
      div("pl-group", this.undo, this.redo, clear),
    );
    this.surface = element("div", {
      class: "pl-surface",
      "data-testid": "drawing-surface",
      onpointerdown: (event) => this.begin(event),
      onpointermove: (event) => this.extend(event),
      onlostpointercapture: () => this.stroke && this.finish(this.stroke),
    });
  }

  // `pen` is null where this plot cannot be drawn on.
  show(plot, pen, theme) {
    if (this.plot && this.plot !== plot) this.plot.overlay = null;
    Object.assign(this, { plot, pen, theme });
    if (!pen) this.active = false;
    else if (pen.blank) this.active = true;
    if (pen && !pen.classes.some(([name]) => name === this.label)) this.label = pen.classes[0][0];
    this.arrange();
  }

  setActive(active) {
    this.active = active;
    if (active) this.player.transport.jump(Infinity);
    this.arrange();
    this.player.repaint();
  }

  choose(choice) {
    Object.assign(this, choice);
    this.arrange();
  }

  arrange() {
    const { plot, pen, active } = this;
    const place = (node, parent) => (parent ? node.parentNode !== parent && parent.append(node) : node.remove());
    place(this.toggle, pen && plot.heading.tools);
    place(this.bar, active && plot.heading.node);
    place(this.surface, active && plot.area);
    if (plot) plot.overlay = active ? (canvas) => this.paint(canvas) : null;
    if (!pen) return;
    this.toggle.replaceChildren(icon(active ? "check" : "draw"), active ? "Done" : "Draw");
    this.toggle.ariaPressed = active;
    if (!active) return;
    for (const [tool, button] of this.toolButtons) button.ariaPressed = tool === this.tool;
    this.undo.disabled = !pen.undo;
    this.redo.disabled = !pen.redo;
    const signature = JSON.stringify(pen.classes);
    if (signature !== this.signature) {
      this.signature = signature;
      const button = ([label, color]) =>
        element(
          "button",
          {
            type: "button",
            class: "pl-button pl-class",
            title: label,
            "aria-label": `Class ${label}`,
            onclick: () => this.choose({ label }),
          },
          swatch([label, color, "point"], this.theme),
          element("span", {}, label),
        );
      this.classes.replaceChildren(...pen.classes.map(button));
    }
    this.classes.hidden = !pen.labelled;
    pen.classes.forEach(([label], i) => {
      this.classes.children[i].ariaPressed = label === this.label;
    });
  }

  begin(event) {
    if (event.button || this.stroke) return;
    this.surface.setPointerCapture(event.pointerId);
    this.stroke = { tool: this.tool, label: this.label, pixels: [], last: null };
    this.extend(event);
  }

  extend(event) {
    const { stroke, plot } = this;
    if (!stroke || stroke.pixels.length >= MAX_PATH) return;
    const here = plot.pointer(event);
    if (stroke.tool === "add") stroke.pixels = [here];
    else if (stroke.tool === "move") stroke.pixels = [stroke.pixels[0] ?? here, here];
    else {
      // Even dabs along the way, however fast the pointer travels.
      const from = stroke.last ?? here;
      const dabs = stroke.last ? Math.floor(Math.hypot(here[0] - from[0], here[1] - from[1]) / SPRAY_SPACING) : 5;
      for (let i = 1; i <= dabs; i++) {
        const [angle, reach] = [
          2 * Math.PI * Math.random(),
          stroke.tool === "spray" ? 1.6 * BRUSH * Math.random() ** 0.6 : 0,
        ];
        const along = from.map((start, axis) => start + ((here[axis] - start) * i) / dabs);
        stroke.pixels.push([along[0] + reach * Math.cos(angle), along[1] + reach * Math.sin(angle)]);
      }
      if (dabs) stroke.last = here;
    }
    this.player.repaint();
  }

  finish({ tool, label, pixels }) {
    this.stroke = null;
    const { view, panel } = this.plot;
    const { area } = view;
    const toData = (name, pixel) => panel[name].offset + panel[name].scale * view[name].toValue(pixel);
    const inside = ([px, py]) =>
      px >= area.left && px <= area.left + area.width && py >= area.top && py <= area.top + area.height;
    const kept = pixels.filter(inside).slice(0, MAX_PATH);
    if (tool === "clear" || kept.length >= (tool === "move" ? 2 : 1)) {
      this.player.outbox.send({
        type: "stroke",
        tool: tool === "spray" ? "add" : tool,
        label: label ?? "",
        path: kept.map(([px, py]) => [toData("x", px), toData("y", py)]),
        reach: [toData("x", BRUSH) - toData("x", 0), toData("y", 0) - toData("y", BRUSH)],
      });
    }
    this.player.repaint();
  }

  // The stroke in progress, and those that Python has not yet answered.
  paint(canvas) {
    const { plot, theme } = this;
    const toPixel = (name, value) =>
      plot.view[name].toPixel((value - plot.panel[name].offset) / plot.panel[name].scale);
    const sent = this.player.outbox.pending
      .filter((event) => event.type === "stroke" && event.visit === this.player.outbox.visit)
      .map((event) => ({ ...event, pixels: event.path.map(([x, y]) => [toPixel("x", x), toPixel("y", y)]) }));
    for (const { tool, label, pixels } of this.stroke ? [...sent, this.stroke] : sent) {
      const own = this.pen.labelled ? (this.pen.classes.find(([name]) => name === label)?.[1] ?? 0) : MUTED;
      const color = { erase: PAPER, move: ACCENT }[tool] ?? own;
      const style = {
        color,
        symbol: symbolFor(color),
        radius: tool === "erase" ? BRUSH : 4.5 * theme.zoom,
        hollow: tool === "move",
        outline: null,
      };
      canvas.globalAlpha = tool === "erase" ? 0.5 : 1;
      for (const [x, y] of pixels) stampMarker(canvas, x, y, style, theme);
    }
  }
}
