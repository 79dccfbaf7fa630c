// The words around the picture: an introduction or a lesson's card above it, and the step's sentence and formula below.

import { div, element } from "./dom.js";

const LINE_CHARACTERS = 145; // two runs' endings share a line, and on a laptop more than this wraps

export class Captions {
  constructor(terms) {
    this.terms = terms;
    this.text = element("span");
    this.ending = element("strong");
    this.sentence = element("div", { class: "pl-sentence", "data-testid": "sentence" }, this.text, " ", this.ending);
    this.rule = div("pl-rule");
    this.worked = div("pl-worked");
    this.formula = div("pl-formula", this.rule, this.worked);
    this.node = div("pl-caption", this.sentence, this.formula);
    this.introduction = element("p", { class: "pl-introduction", "data-testid": "introduction" });
    this.before = div("pl-lesson-part");
    this.after = div("pl-lesson-part");
    this.lessonCard = element(
      "div",
      { class: "pl-lesson", "data-testid": "lesson", hidden: "" },
      this.before,
      this.after,
    );
  }

  show(scene, { lesson, introduction = "" }) {
    this.scene = scene;
    this.terms.write("prose", [this.introduction, introduction]);
    this.formula.hidden = !scene.captions.some(([, rule, worked]) => rule || worked);
    this.node.style.setProperty("--lines", scene.layout === "pair" && scene.ending.length > LINE_CHARACTERS ? 4 : 3);
    this.lessonCard.hidden = !lesson;
    const paragraphs = (pairs = [], seen = new Set()) =>
      pairs.map(([lead, text]) =>
        element("p", {}, element("strong", {}, lead), " ", ...this.terms.marked("prose", text, seen)),
      );
    this.before.replaceChildren(...paragraphs(lesson?.before));
    this.after.replaceChildren(...paragraphs(lesson?.after));
    // A lesson of one step has no end to play to, so its answer waits for a click.
    this.revealed = scene.captions.length > 1;
    if (lesson?.after.length && !this.revealed) {
      const onclick = () => {
        this.revealed = true;
        this.paint(0, false);
      };
      this.before.lastChild.append(
        " ",
        element("button", { type: "button", class: "pl-link", onclick }, "Show the answer"),
      );
    }
  }

  paint(step, playing) {
    const { captions, ending } = this.scene;
    const [sentence, rule, worked] = captions[step];
    const atEnd = step === captions.length - 1;
    this.sentence.ariaLive = playing ? "off" : "polite";
    this.terms.write("prose", [this.text, sentence], [this.ending, atEnd ? (ending ?? "") : ""]);
    this.terms.write("formula", [this.rule, rule], [this.worked, worked]);
    const answered = atEnd && this.revealed && this.after.hasChildNodes();
    this.before.inert = answered;
    this.after.inert = !answered;
  }
}
