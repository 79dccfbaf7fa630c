// The "Code" switch, and the source that it shows. Python has worked out each step's lines.

import { clamp, div, element, iconButton } from "./dom.js";
import { recall, remember } from "./storage.js";

const MARGIN_LINES = 1.5; // stay in view around the marked lines

let wanted = recall("code") ?? false; // outlives the player, which each page makes anew

function lineOf(tokens) {
  const spans = tokens.map(([kind, text]) => (kind ? element("span", { class: `pl-${kind}` }, text) : text));
  const line = div("pl-line", ...spans);
  line.style.setProperty("--hang", `${line.textContent.search(/\S|$/) / 2 + 4}ch`);
  return line;
}

class Listing {
  constructor({ functions, title }) {
    const parsed = functions.map((text) => JSON.parse(text));
    const blocks = parsed.map(({ lines }) => lines.map(lineOf));
    const titles = parsed.map(({ name }) => (title ? `${title}: ${name}` : name));
    this.lines = blocks.flat();
    this.node = element(
      "div",
      { class: "pl-listing", role: "region", "aria-label": titles[0], tabindex: 0 },
      ...blocks.flatMap((lines, i) => [div("pl-listing-title", titles[i]), ...lines]),
    );
  }

  mark(marks) {
    if (marks === this.marks) return;
    this.marks = marks;
    const { ran, returned } = marks;
    for (const [i, line] of this.lines.entries()) {
      line.ariaCurrent = ran.includes(i) || returned.includes(i) ? "step" : null;
      line.classList.toggle("pl-returned", returned.includes(i));
    }
    this.scrollToMarks();
  }

  // Scrolls as little as it can. If the marked lines do not all fit, the latest of them comes first.
  scrollToMarks() {
    const marked = this.lines.filter((line) => line.ariaCurrent);
    if (!marked.length) return;
    const latest = this.lines[this.marks.latest];
    const margin = MARGIN_LINES * Number.parseFloat(getComputedStyle(latest).lineHeight);
    const atTop = (line) => line.offsetTop - margin;
    const atBottom = (line) => line.offsetTop + line.offsetHeight + margin - this.node.clientHeight;
    const [least, most] = [atBottom(marked.at(-1)), atTop(marked[0])];
    this.node.scrollTop = least <= most ? clamp(this.node.scrollTop, least, most) : Math.max(most, atBottom(latest));
  }
}

export class CodePanel {
  constructor(player) {
    Object.assign(this, { player, listings: [] });
    this.node = element("div", { class: "pl-code", "data-testid": "code", hidden: "" });
    this.button = iconButton("code", "Code", () => this.toggle());
    this.button.classList.add("pl-code-switch");
    this.button.append(element("span", {}, "Code"));
    player.transport.controls.after(this.button);
  }

  toggle() {
    wanted = !wanted;
    remember("code", wanted);
    this.show(this.player.scene);
    this.player.refit(true);
  }

  show({ listings, lead }) {
    const open = wanted && listings.length > 0;
    this.button.hidden = !listings.length;
    this.button.ariaPressed = wanted;
    this.node.hidden = !open;
    this.player.root.classList.toggle("pl-with-code", open);
    // Each listing has its run's plot beside it.
    for (const [i, { node }] of this.player.panels.entries())
      node.classList.toggle("pl-side", open && (listings[0].title ? i > 1 : i !== lead));
    // The same source keeps its elements, and so stays where it was scrolled to.
    const source = open ? JSON.stringify(listings.map(({ functions, title }) => [functions, title])) : "";
    if (source === this.source) return;
    this.source = source;
    this.listings = open ? listings.map((listing) => new Listing(listing)) : [];
    this.node.replaceChildren(...this.listings.map(({ node }) => node));
  }

  paint(step) {
    for (const [i, listing] of this.listings.entries()) {
      const { marks, at } = this.player.scene.listings[i];
      listing.mark(marks[at[step]]);
    }
  }

  scrollToMarks() {
    for (const listing of this.listings) listing.scrollToMarks();
  }
}
