// Which panels are on show. The choice is a text such as "1,3", which links carry; empty means the usual ones.

import { div, element, icon, iconButton } from "./dom.js";
import { Legend } from "./legend.js";

const SAME_EXTENT = 0.05; // of the data's width or height

const isSide = (layout, i) => (layout === "main" ? i > 0 : layout === "pair" && i > 1);

function sameExtent(a, b) {
  const spans = [a[1] - a[0], a[3] - a[2]];
  return a.every((edge, i) => Math.abs(edge - b[i]) <= SAME_EXTENT * spans[i >> 1]);
}

export class Arrangement {
  choice = "";

  constructor(player) {
    this.player = player;
    this.legend = new Legend(player);
    this.closed = div("pl-closed");
    this.node = div("pl-strip", this.legend.node, this.closed);
  }

  // Takes what a message says about the panels, and tells whether they must be arranged again.
  receive({ panels: choice = this.choice, subject = this.subject }) {
    const before = this.subject ?? subject;
    const otherView = before?.view !== subject?.view;
    if (otherView) this.player.hiddenKeys.clear();
    const outdated = otherView || (subject && !sameExtent(before.extent, subject.extent));
    if (outdated) for (const panel of this.player.panels) panel.viewport?.set(null);
    const changed = choice !== this.choice && !this.player.outbox.holds(this.sent);
    Object.assign(this, { subject }, changed && { choice, earlier: null });
    return changed || otherView;
  }

  // A comparison's curve would leave too little height for its plots, so it waits behind a button.
  get usual() {
    const { panels, layout } = this.player.scene;
    return [...panels.keys()].filter((i) => layout !== "pair" || i < 2);
  }

  get shown() {
    const numbers = this.choice.split(",").map(Number);
    const chosen = [...this.player.scene.panels.keys()].filter((i) => numbers.includes(i + 1));
    return chosen.length ? chosen : this.usual;
  }

  choose(shown, focus) {
    const { player } = this;
    const everything = player.scene.layout !== "pair" && shown.length === player.panels.length;
    this.choice = everything ? "" : String(shown.map((i) => i + 1).sort((a, b) => a - b));
    if (!player.page.offline) this.sent = player.outbox.send({ type: "panels", panels: this.choice });
    player.restyle();
    focus().focus({ preventScroll: true });
  }

  // After a key press the focus goes to `button`. After a click, Space and the arrows are still the player's.
  action(shown, button) {
    return ({ detail }) => this.choose(shown(), () => (!detail && button()) || this.player.root);
  }

  addButtons(panel, i) {
    const resized = () => {
      const alone = this.shown.length === 1;
      if (!alone) this.earlier = this.shown;
      return alone ? (this.earlier ?? this.usual) : [i];
    };
    const others = () => {
      this.earlier = null;
      return this.shown.filter((other) => other !== i);
    };
    const reopener = () => this.closed.querySelector(`[data-panel="${i}"]`);
    const resize = iconButton(
      "",
      "",
      this.action(resized, () => resize),
    );
    panel.buttons = { resize, hide: iconButton("close", "Hide this panel", this.action(others, reopener)) };
    panel.heading.tools.before(div("pl-panel-buttons", resize, panel.buttons.hide));
  }

  arrange() {
    const { scene, panels, stage } = this.player;
    const { shown } = this;
    const alone = shown.length === 1 && panels.length > 1;
    const paired = scene.layout === "pair" && shown[1] === 1;
    const layout = shown.length === 1 || (scene.layout === "pair" && !paired) ? "main" : scene.layout;
    Object.assign(stage.dataset, { layout, panels: shown.length, alone });
    for (const [i, panel] of panels.entries()) {
      if (!panel.buttons) this.addButtons(panel, i);
      const { resize, hide } = panel.buttons;
      panel.node.hidden = !shown.includes(i);
      panel.node.dataset.place = shown.indexOf(i) + 1;
      panel.heading.legend.node.hidden = paired && i < 2;
      hide.hidden = alone || !isSide(scene.layout, i);
      resize.hidden = panels.length === 1;
      const [name, label] = alone
        ? ["close_fullscreen", "Show the other panels"]
        : ["open_in_full", "Enlarge this panel"];
      if (resize.title !== label) Object.assign(resize, { title: label, ariaLabel: label }).replaceChildren(icon(name));
    }
    const keys = paired ? scene.panels.slice(0, 2).flatMap(({ legend }) => legend ?? []) : [];
    this.legend.show([...new Map(keys.map((key) => [String(key), key])).values()], 0, this.player.theme);
    const closed = alone ? [] : [...panels.keys()].filter((i) => !shown.includes(i) && scene.layout !== "grid");
    this.showClosed(closed.map((i) => [i, scene.panels[i].title]));
    this.node.hidden = !keys.length && !closed.length;
  }

  showClosed(closed) {
    if (String(closed) === String(this.listed)) return;
    this.listed = closed;
    const button = ([i, title]) => {
      const onclick = this.action(
        () => [...this.shown, i],
        () => this.player.panels[i].buttons.resize,
      );
      const attributes = { type: "button", class: "pl-button", "data-panel": i, "aria-label": `Show ${title}` };
      return element("button", { ...attributes, onclick }, icon("add"), element("span", {}, title));
    };
    this.closed.replaceChildren(...closed.map(button));
  }
}
