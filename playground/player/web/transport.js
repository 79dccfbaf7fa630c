// The player bar: which step is showing, and how it moves on.

import { clamp, div, element, iconButton, reducedMotion, setText } from "./dom.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
const RUN_SECONDS = 8;
const GLIDE_SHARE = 0.7; // of a slow step's time; for the rest, the picture holds still

const eased = (share) => share * share * (3 - 2 * share);

export class Transport {
  constructor(player) {
    Object.assign(this, { player, step: 0, position: 0, last: 0, playing: false, frame: 0 });
    this.playButton = iconButton("play_arrow", "Play", () => this.togglePlay());
    this.playButton.classList.add("pl-play");
    this.scrubber = element("input", {
      type: "range",
      min: 0,
      step: 1,
      "aria-label": "Step",
      oninput: () => this.jump(Number(this.scrubber.value)),
    });
    this.counter = div("pl-counter");
    this.speed = element(
      "select",
      { "aria-label": "Speed", title: "Speed" },
      ...SPEEDS.map((speed) => new Option(`${speed}×`, speed, speed === 1, speed === 1)),
    );
    this.controls = div(
      "pl-transport",
      iconButton("first_page", "First step", () => this.jump(0)),
      iconButton("chevron_left", "Step back", () => this.stepBy(-1)),
      this.playButton,
      iconButton("chevron_right", "Step forward", () => this.stepBy(1)),
      iconButton("last_page", "Last step", () => this.jump(this.last)),
      this.scrubber,
      this.counter,
      this.speed,
    );
    this.node = div(
      "pl-bar",
      this.controls,
      iconButton("fullscreen", "Full screen", () => player.togglePresenting()),
    );
  }

  // A new run keeps the place: at the end it stays at the end. A cue from Python overrides that.
  load(scene, cue) {
    const atEnd = this.step === this.last && !this.playing;
    this.scene = scene;
    this.last = scene.captions.length - 1;
    this.pace = scene.pace ?? clamp(this.last / RUN_SECONDS, 1.2, 40);
    this.scrubber.max = this.last;
    this.controls.hidden = this.last === 0;
    this.counter.style.minWidth = `${0.9 * this.counterText(this.last).length}ch`;
    if (cue?.play && !reducedMotion()) {
      this.settle(0);
      this.play();
    } else if (cue) this.jump(cue.play ? this.last : cue.step);
    else if (!this.playing) this.jump(atEnd ? this.last : this.step);
    else if (this.step >= this.last) this.jump(this.last);
  }

  counterText(step) {
    const { ticks, unit } = this.scene;
    const tick = (i) => ticks?.[i] ?? i;
    return typeof tick(step) === "string"
      ? `${unit} ${tick(step)}`
      : `${unit} ${tick(step).toLocaleString("en")} / ${tick(this.last).toLocaleString("en")}`;
  }

  paint() {
    this.scrubber.value = this.step;
    this.scrubber.ariaValueText = this.counterText(this.step);
    setText(this.counter, this.counterText(this.step));
    const label = this.playing ? "Pause" : "Play";
    if (this.playButton.title !== label) Object.assign(this.playButton, { title: label, ariaLabel: label });
    setText(
      this.playButton.firstChild,
      this.playing ? "pause" : this.step === this.last && this.last ? "replay" : "play_arrow",
    );
  }

  stop() {
    cancelAnimationFrame(this.frame);
    this.playing = this.held = false;
  }

  settle(step) {
    this.stop();
    this.step = this.position = clamp(step, 0, this.last);
  }

  jump(step) {
    this.settle(step);
    this.player.repaint();
  }

  // Calls `advance(seconds)` once a frame until it returns false. While `held`, no time passes.
  animate(advance) {
    let before = null;
    const tick = (time) => {
      const going = advance(this.held ? 0 : Math.min(time - (before ?? time), 100) / 1000);
      before = time;
      if (going) this.frame = requestAnimationFrame(tick);
      else this.settle(this.step);
      this.player.paint();
    };
    this.frame = requestAnimationFrame(tick);
  }

  stepBy(change) {
    const from = this.step;
    this.jump(from + change);
    if (reducedMotion() || this.step === from) return;
    const seconds = Math.min(GLIDE_SHARE / this.pace, 1);
    let share = 0;
    this.position = from;
    this.animate((elapsed) => {
      share = Math.min(1, share + elapsed / seconds);
      this.position = from + change * eased(share);
      return share < 1;
    });
  }

  togglePlay() {
    if (this.playing) return this.jump(this.step);
    this.settle(this.step === this.last ? 0 : this.step);
    this.play();
  }

  play() {
    this.playing = true;
    let time = this.step - 0.3; // a moment to take in the picture before it moves
    const start = this.step;
    this.animate((elapsed) => {
      const rate = this.pace * Number(this.speed.value);
      time = Math.min(time + elapsed * rate, this.last);
      this.step = clamp(Math.ceil(time), Math.min(start, this.last), this.last);
      const share = this.step === start ? 1 : time - (this.step - 1);
      const glide = rate > 4 ? share : eased(Math.min(1, share / GLIDE_SHARE));
      this.position = reducedMotion() ? this.step : this.step - 1 + glide;
      return time < this.last;
    });
  }

  // Page Up and Page Down are what a clicker sends; they scroll the page unless presenting.
  onKey(event, presenting) {
    const actions = {
      " ": () => this.togglePlay(),
      ArrowLeft: () => this.stepBy(-1),
      ArrowRight: () => this.stepBy(1),
      Home: () => this.jump(0),
      End: () => this.jump(this.last),
      ...(presenting && { PageUp: () => this.stepBy(-1), PageDown: () => this.stepBy(1) }),
    };
    if (!actions[event.key]) return;
    event.preventDefault();
    actions[event.key]();
  }
}
