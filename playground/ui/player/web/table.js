// A panel that is a table of text.

import { div, element } from "./dom.js";
import { Heading } from "./legend.js";
import { onClock, resolveAll } from "./values.js";

export class TablePanel {
  constructor() {
    this.heading = new Heading();
    this.table = element("table");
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
    const line = (tag, texts) => element("tr", {}, ...texts.map((text) => element(tag, { class: "pl-text" }, text)));
    const body = element("tbody", {}, ...rows.map((texts) => line("td", texts)));
    for (const [row, column, color] of marks) {
      const cell = body.rows[row]?.cells[column];
      if (cell) cell.style.background = `rgba(${this.theme.channels(color).join(",")},0.25)`;
    }
    this.table.replaceChildren(element("thead", {}, line("th", header)), body);
  }

  destroy() {
    this.node.remove();
  }
}
