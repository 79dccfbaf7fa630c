// Terms and symbols that explain themselves on hover, on a tap, or with the G key. Python says which they are.

import { clamp, element } from "./dom.js";
import { formulaNodes } from "./formula.js";

const GAP = 6;

export class Terms {
  constructor(player) {
    this.player = player;
    this.node = element("div", { class: "pl-definition", "data-testid": "definition", role: "status" });
  }

  listen() {
    const { root, closing, transport } = this.player;
    const termAt = (event) => event.composedPath()[0].closest?.(".pl-term") ?? null;
    // Not "pointerover", which also fires when a step's new words pass under a resting pointer.
    root.addEventListener("pointermove", (event) => {
      if (event.pointerType !== "touch" && (termAt(event) || this.hovered)) this.explain(termAt(event), true);
    });
    root.addEventListener("pointerleave", () => this.hovered && this.explain(null));
    // Pausing here keeps the term in its place until the tap ends.
    root.addEventListener(
      "pointerdown",
      (event) => termAt(event) && transport.playing && transport.jump(transport.step),
    );
    root.addEventListener("click", (event) => termAt(event) && this.explain(termAt(event), this.hovered));
    const options = { signal: closing.signal, capture: true };
    document.addEventListener("pointerdown", (event) => termAt(event) || this.explain(null), options);
  }

  load(glossary) {
    const signature = JSON.stringify(glossary);
    if (signature === this.signature) return;
    const patterns = glossary && { prose: new RegExp(glossary.prose, "g"), formula: new RegExp(glossary.formula, "g") };
    Object.assign(this, { signature, glossary, patterns });
  }

  // Fills each [node, text]. Of all their mentions of an entry, the first is marked.
  write(kind, ...parts) {
    const texts = String(parts.map(([, text]) => text));
    const [[first]] = parts;
    if (first.written?.texts === texts && first.written.signature === this.signature) return;
    first.written = { texts, signature: this.signature };
    const seen = new Set();
    for (const [node, text] of parts) node.replaceChildren(...this.marked(kind, text, seen));
  }

  marked(kind, text, seen) {
    const plain = kind === "formula" ? formulaNodes : (piece) => [piece];
    const nodes = [];
    let done = 0;
    for (const { index, 0: whole, 1: form } of this.patterns ? text.matchAll(this.patterns[kind]) : []) {
      const entry = form && this.glossary.entries[this.glossary.forms[form]];
      if (!entry || seen.has(entry)) continue;
      seen.add(entry);
      const term = Object.assign(element("span", { class: "pl-term" }, ...plain(whole)), { entry });
      nodes.push(...plain(text.slice(done, index)), term);
      done = index + whole.length;
    }
    return [...nodes, ...plain(text.slice(done))];
  }

  onKey({ key, shiftKey }) {
    if (key === "Escape") return this.explain(null);
    const { root, transport, captions } = this.player;
    if (transport.playing) transport.jump(transport.step);
    const shown = [...root.querySelectorAll(".pl-term")].filter((term) => term.offsetWidth && !term.closest("[inert]"));
    const from = shown.indexOf(this.term);
    const start = Math.max(shown.indexOf(captions.node.querySelector(".pl-term")), 0);
    const term = shown.at(from < 0 ? start : (from + (shiftKey ? -1 : 1)) % shown.length);
    term?.scrollIntoView({ block: "nearest" });
    this.explain(term ?? null);
  }

  explain(term, hovered = false) {
    this.hovered = hovered && Boolean(term);
    if (term === this.term) return;
    this.term?.classList.remove("pl-explained");
    this.term = term;
    if (!term) return this.node.replaceChildren();
    term.classList.add("pl-explained");
    const [name, definition, isSymbol] = term.entry;
    const heading = isSymbol ? element("span", { class: "pl-symbol" }, ...formulaNodes(name)) : name;
    this.node.replaceChildren(element("strong", {}, heading), ": ", definition);
    this.node.style.translate = "";
    const [own, at, room] = [this.node, term, this.player.root].map((node) => node.getBoundingClientRect());
    const left = clamp(at.left + (at.width - own.width) / 2, room.left, room.right - own.width);
    const above = at.top - GAP - own.height;
    const top = above < Math.max(room.top, 0) ? at.bottom + GAP : above;
    this.node.style.translate = `${left - own.left}px ${top - own.top}px`;
  }

  // A definition leaves with its term, unless the pointer rests there while the run plays.
  paint() {
    if (this.term && !this.hovered && (!this.term.isConnected || this.term.closest("[inert]"))) this.explain(null);
  }
}
