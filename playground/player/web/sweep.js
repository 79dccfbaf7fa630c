// A sweep's steps are values of a setting. Python learns which one is on screen only when it needs to know.

import { element } from "./dom.js";

const REST_MS = 300;
const DESCRIBERS = ".st-key-toolbar, [class*=st-key-tabs-]"; // the menus and tabs that describe a run

export class Sweep {
  constructor(player) {
    this.player = player;
    const onclick = () => player.outbox.send({ type: "use value", step: player.transport.step });
    this.button = element("button", { type: "button", class: "pl-button pl-use", onclick }, "Use this value");
    const onReach = ({ target }) => {
      if (!this.state || !target.closest?.(DESCRIBERS)) return;
      player.transport.jump(player.transport.step);
      this.report();
    };
    for (const type of ["pointerdown", "focusin"])
      document.addEventListener(type, onReach, { capture: true, signal: player.closing.signal });
  }

  // `state` is null outside a sweep. While it is `watched`, an open tab describes the value.
  show(state) {
    this.state = state;
    if (!state) this.button.remove();
    else if (!this.button.parentNode) this.player.transport.counter.after(this.button);
    if (state && !this.player.outbox.pending.length) this.known = state.step;
  }

  onPaint() {
    clearTimeout(this.resting);
    if (this.state?.watched && !this.player.transport.playing) this.resting = setTimeout(() => this.report(), REST_MS);
  }

  report() {
    const { step } = this.player.transport;
    if (step === this.known || this.player.closing.signal.aborted) return;
    this.known = step;
    this.player.outbox.send({ type: "step", step });
  }
}
