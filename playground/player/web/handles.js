// Things to drag. Each is a real button, so the arrow keys move it too.

import { clamp, element } from "./dom.js";
import { PAPER } from "./theme.js";

const KEY_MOVES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_PIXELS = 8;
const KEY_PAUSE = 300; // ms without a key press that count as letting go

const edgesBelow = (edges, value) => edges.reduce((count, edge) => count + (edge < value ? 1 : 0), 0);

function dragOf(handle, x, y) {
  const cell = edgesBelow(handle.y_edges, y) * (handle.x_edges.length + 1) + edgesBelow(handle.x_edges, x);
  return { name: handle.name, index: handle.index, x, y, dx: x - handle.x, dy: y - handle.y, cell };
}

export class Handles {
  constructor(plot) {
    this.plot = plot;
    this.buttons = [];
  }

  show(handles) {
    this.handles = handles;
    const { drag } = this.plot.player;
    const held = handles.find(({ name, index }) => name === drag?.name && index === drag.index);
    if (held) Object.assign(drag, dragOf(held, drag.x, drag.y)); // a preview has moved the handle itself
    // Buttons are reused, so that focus and a drag in progress survive a new run.
    while (this.buttons.length > handles.length) this.buttons.pop().remove();
    while (this.buttons.length < handles.length)
      this.buttons.push(this.plot.area.appendChild(this.button(this.buttons.length)));
    handles.forEach(({ label, name, moves }, i) => {
      Object.assign(this.buttons[i], { title: label, ariaLabel: `${label}. Drag, or use the arrow keys.` });
      Object.assign(this.buttons[i].dataset, { handle: name, moves });
    });
  }

  button(i) {
    let [held, timer] = [false, 0];
    const onpointerdown = (event) => {
      event.stopPropagation();
      event.currentTarget.setPointerCapture(event.pointerId);
      held = true;
    };
    const onpointermove = (event) => held && this.move(i, ...this.plot.pointer(event));
    const onlostpointercapture = () => {
      held = false;
      this.plot.player.release();
    };
    const onkeydown = (event) => {
      const direction = KEY_MOVES[event.key];
      if (!direction) return;
      event.preventDefault();
      const [x, y] = this.pixel(this.handles[i], this.plot.player.drag);
      this.move(i, x + KEY_PIXELS * direction[0], y + KEY_PIXELS * direction[1]);
      clearTimeout(timer);
      timer = setTimeout(() => this.plot.player.release(), KEY_PAUSE);
    };
    const onclick = (event) => event.stopPropagation();
    return element("button", {
      type: "button",
      class: "pl-handle",
      onpointerdown,
      onpointermove,
      onlostpointercapture,
      onkeydown,
      onclick,
    });
  }

  move(i, pixelX, pixelY) {
    const handle = this.handles[i];
    const { area, x: across, y: up } = this.plot.view;
    const x = handle.moves === "y" ? handle.x : across.toValue(clamp(pixelX, area.left, area.left + area.width));
    const y = handle.moves === "x" ? handle.y : up.toValue(clamp(pixelY, area.top, area.top + area.height));
    if (handle.rewinds) this.plot.player.transport.jump(0);
    this.plot.player.dragTo(dragOf(handle, x, y));
  }

  pixel(handle, drag) {
    const { x, y } = drag?.name === handle.name && drag.index === handle.index ? drag : handle;
    const { area, x: across, y: up } = this.plot.view;
    return [
      clamp(across.toPixel(x), area.left, area.left + area.width),
      clamp(up.toPixel(y), area.top, area.top + area.height),
    ];
  }

  // On the whole plot a handle that is out of range waits at the edge. On a zoomed one that would mislead.
  outOfView(handle, drag) {
    const { view } = this.plot;
    if (!view.zoomed || drag?.name === handle.name) return false;
    const shown = this.pixel(handle);
    return ["x", "y"].some(
      (name, i) => handle.moves.includes(name) && Math.abs(view[name].toPixel(handle[name]) - shown[i]) > 1,
    );
  }

  paint(pen, now, theme) {
    this.handles.forEach((handle, i) => {
      this.buttons[i].hidden = now.step < handle.since || this.outOfView(handle, now.drag);
      if (this.buttons[i].hidden) return;
      const [x, y] = this.pixel(handle, now.drag);
      this.buttons[i].style.translate = `${x}px ${y}px`;
      const zoom = theme.zoom;
      Object.assign(pen, {
        globalAlpha: 0.92,
        fillStyle: theme.css(PAPER),
        strokeStyle: theme.css(handle.color),
        lineWidth: 2.2 * zoom,
      });
      pen.beginPath();
      pen.arc(x, y, 10 * zoom, 0, 2 * Math.PI);
      pen.fill();
      pen.stroke();
      pen.beginPath();
      for (const [dx, dy] of Object.values(KEY_MOVES)) {
        if (!handle.moves.includes(dx ? "x" : "y")) continue;
        pen.moveTo(x + 7.2 * dx * zoom, y + 7.2 * dy * zoom);
        pen.lineTo(x + (3.4 * dx + 2.8 * dy) * zoom, y + (3.4 * dy + 2.8 * dx) * zoom);
        pen.lineTo(x + (3.4 * dx - 2.8 * dy) * zoom, y + (3.4 * dy - 2.8 * dx) * zoom);
      }
      pen.fillStyle = theme.css(handle.color);
      pen.fill();
    });
  }
}
