// The app's sliders. The same setting may have one in the sidebar and one beside the plot.

import { div, element, icon, setText } from "./dom.js";

const eventOf = (key, value) => ({ type: "slider", key, value });

export class Sliders {
  constructor(live) {
    Object.assign(this, { live, described: new Map(), views: new Set(), held: null });
  }

  // From Python, with each picture and with each slider in the sidebar.
  update(descriptions) {
    for (const description of descriptions) this.described.set(description.key, description);
    this.show();
  }

  show() {
    for (const view of this.views) view.show(this.described.get(view.key), this.valueOf(view.key));
  }

  // The visitor's own latest value comes first, until Python has applied it.
  valueOf(key) {
    if (this.held?.key === key) return this.held.value;
    return this.live.outbox.pending.findLast((event) => event.type === "slider" && event.key === key)?.value;
  }

  hold(key, value, ahead) {
    this.held = eventOf(key, value);
    this.live.follow(this.held, ahead);
    this.show();
  }

  set(key, value, route) {
    this.held = null;
    this.live.release(eventOf(key, value), ...route);
    this.show();
  }
}

export class Slider {
  // `route` gives the further arguments of `Outbox.send`.
  constructor(sliders, key, route = () => []) {
    Object.assign(this, { sliders, key, route });
    this.label = element("span", { class: "pl-slider-label" });
    this.text = element("span", { class: "pl-slider-value", "aria-hidden": "true" });
    this.help = element("span", { class: "pl-slider-help", role: "tooltip" });
    this.helpButton = element("button", { type: "button" }, icon("help"));
    this.helpButton.onkeydown = ({ key }) => key === "Escape" && this.helpButton.blur();
    this.input = element("input", {
      type: "range",
      role: "slider",
      min: 0,
      step: 1,
      onpointerdown: (event) => event.button || this.grab(),
      oninput: () => this.onInput(),
    });
    this.node = div("pl-slider", div("pl-slider-row", this.label, this.helpButton, this.help, this.text), this.input);
    sliders.views.add(this);
  }

  show(description, value) {
    const { label, help, values, texts } = description;
    const index = values.includes(value) ? values.indexOf(value) : description.index;
    const shown = JSON.stringify([label, values, index]);
    if (shown === this.shown && Number(this.input.value) === index) return;
    Object.assign(this, { shown, values });
    setText(this.label, label);
    setText(this.help, help);
    setText(this.text, texts[index]);
    Object.assign(this.helpButton, { ariaLabel: `Help for ${label}`, ariaDescription: help });
    Object.assign(this.input, { max: values.length - 1, value: index, ariaLabel: label, ariaValueText: texts[index] });
    this.input.style.setProperty("--filled", index / Math.max(values.length - 1, 1));
  }

  // The browser sends no `change` when a drag ends where it began, but its previews must still be replaced.
  grab() {
    const dragging = new AbortController();
    const letGo = () => {
      dragging.abort();
      this.grabbed = false;
      if (this.sliders.held?.key === this.key) this.sliders.set(this.key, this.sliders.held.value, this.route());
      else this.sliders.live.expect([]);
    };
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, letGo, { signal: dragging.signal });
    Object.assign(this, { grabbed: true, stop: Number(this.input.value) });
    // A press on the track moves the thumb at once, and that stop must not wait behind a guess.
    const ahead = this.eventsAt([this.stop + 1, this.stop - 1]);
    setTimeout(() => this.grabbed && !this.sliders.held && this.sliders.live.expect(ahead));
  }

  eventsAt(stops) {
    return stops.filter((stop) => stop in this.values).map((stop) => eventOf(this.key, this.values[stop]));
  }

  onInput() {
    const stop = Number(this.input.value);
    if (!this.grabbed) return this.sliders.set(this.key, this.values[stop], this.route());
    const direction = Math.sign(stop - this.stop);
    this.stop = stop;
    this.sliders.hold(this.key, this.values[stop], this.eventsAt([stop + direction, stop + 2 * direction]));
  }

  destroy() {
    this.sliders.views.delete(this);
    this.node.remove();
  }
}

// The page's main sliders inside the player, for where the sidebar is out of sight.
export class SliderPanel {
  constructor(sliders) {
    Object.assign(this, { sliders, views: [], node: div("pl-sliders") });
  }

  show(descriptions) {
    const keys = descriptions.filter(({ main }) => main).map(({ key }) => key);
    if (String(keys) !== String(this.views.map(({ key }) => key))) {
      // One that stays is not rebuilt, so it keeps the focus.
      for (const view of this.views) if (!keys.includes(view.key)) view.destroy();
      this.views = keys.map((key) => this.views.find((view) => view.key === key) ?? new Slider(this.sliders, key));
      this.views.forEach(({ node }, i) => {
        if (this.node.children[i] !== node) this.node.insertBefore(node, this.node.children[i] ?? null);
      });
    }
    this.sliders.update(descriptions);
  }

  destroy() {
    for (const view of this.views) view.destroy();
  }
}
