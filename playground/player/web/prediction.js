// The query point's button, and the prediction there, worked out below the plots.

import { div, element, icon } from "./dom.js";
import { onClock, resolve } from "./values.js";

const LINE_CHARACTERS = 88; // on a laptop, more than this wraps

export class Predictions {
  constructor(player) {
    this.player = player;
    this.node = element("div", { class: "pl-predictions", "data-testid": "prediction" });
    const label = "Predict at a point";
    this.button = element(
      "button",
      { type: "button", class: "pl-button pl-query", title: label, "aria-label": label, onclick: () => this.toggle() },
      icon("my_location"),
    );
  }

  show() {
    const { panels, page } = this.player;
    this.plot = page.offline ? null : panels.find(({ panel }) => panel.askable);
    const tools = this.plot?.heading.tools;
    if (!tools) this.button.remove();
    else if (this.button.parentNode !== tools) tools.prepend(this.button);
    // The height suits the longest step, so that playing does not move the picture.
    const said = panels.flatMap(({ panel }) => panel.prediction?.values ?? []).filter(Boolean);
    const long = said.some((texts) => texts.some((text) => text.replace(/[_^{}]/g, "").length > LINE_CHARACTERS));
    this.node.style.setProperty("--extra", long ? 1 : 0);
    this.button.ariaPressed = Boolean(this.plot?.panel.prediction);
  }

  toggle() {
    const { view, panel } = this.plot;
    const { left, top, width, height } = view.area;
    const [x, y] = [view.x.toValue(left + 0.55 * width), view.y.toValue(top + 0.45 * height)];
    this.player.outbox.send({ type: "gesture", name: panel.prediction ? "hide query" : "query", x, y, item: 0 });
  }

  paint(step) {
    const { scene, terms } = this.player;
    const said = scene.panels
      .map((panel) => resolve(panel.prediction, onClock(panel.clock, { step, position: step })))
      .filter(Boolean);
    while (this.node.children.length > said.length) this.node.lastChild.remove();
    while (this.node.children.length < said.length)
      this.node.append(div("pl-prediction", div("pl-sentence"), div("pl-formula", div("pl-rule"), div("pl-worked"))));
    said.forEach(([sentence, rule, worked], i) => {
      const [text, formula] = this.node.children[i].children;
      terms.write("prose", [text, said.length > 1 ? `Run ${i + 1}: ${sentence}` : sentence]);
      formula.hidden = !rule && !worked;
      terms.write("formula", [formula.firstChild, said.length > 1 ? "" : rule], [formula.lastChild, worked]);
    });
  }
}
