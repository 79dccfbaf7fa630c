// A panel that is a table of text.

import { div, element } from "./dom.js";
import { Heading } from "./legend.js";
import { onClock, resolveAll } from "./values.js";

function resize(parent, length, make) {
  while (parent.children.length > length) parent.lastChild.remove();
  while (parent.children.length < length) parent.append(make());
}

// Cells are reused, since styling new ones takes the browser longer than a frame.
function fill(section, rows, tag, tints) {
  resize(section, rows.length, () => element("tr"));
  rows.forEach((texts, row) => {
    const line = section.rows[row];
    resize(line, texts.length, () => element(tag, { class: "pl-text" }, ""));
    texts.forEach((text, column) => {
      const [cell, tint] = [line.cells[column], tints.get(`${row} ${column}`) ?? ""];
      if (cell.firstChild.data !== String(text)) cell.firstChild.data = text;
      if ((cell.tint ?? "") !== tint) cell.style.background = cell.tint = tint;
    });
  });
}

export class TablePanel {
  constructor() {
    this.heading = new Heading();
    this.table = element("table", {}, element("thead"), element("tbody"));
    this.node = div("pl-panel", this.heading.node, element("div", { class: "pl-table", tabindex: 0 }, this.table));
  }

  show(panel, theme) {
    Object.assign(this, { panel, theme, shown: null });
    this.heading.show(panel, theme);
    this.table.setAttribute("aria-label", panel.title);
  }

  measure() {}

  paint(moment) {
    const now = onClock(this.panel.clock, moment);
    this.heading.paint(now);
    const { header, rows, marks } = resolveAll(this.panel, now);
    if (this.shown?.every((value, i) => value === [header, rows, marks][i])) return;
    this.shown = [header, rows, marks];
    fill(this.table.tHead, [header], "th", new Map());
    const tints = marks.map(([row, column, color]) => [`${row} ${column}`, `rgba(${this.theme.channels(color)},0.25)`]);
    fill(this.table.tBodies[0], rows, "td", new Map(tints));
  }

  destroy() {
    this.node.remove();
  }
}
