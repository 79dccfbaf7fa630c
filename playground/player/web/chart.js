// Plotly's part of a plot, redrawn only as far as its figure has changed.

import { div } from "./dom.js";

export class Chart {
  node = div("pl-chart");

  draw(figure) {
    // Plotly moves or renames an axis in half the time that it takes to compare two figures and redraw.
    const { xaxis, yaxis } = figure.layout;
    const quick = {
      "xaxis.range": [...xaxis.range],
      "yaxis.range": [...yaxis.range],
      "xaxis.title.text": xaxis.title.text,
      "yaxis.title.text": yaxis.title.text,
    };
    const layout = JSON.stringify(figure.layout, (key, value) => (key === "range" || key === "text" ? null : value));
    const [before, rest] = [this.drawn, layout + JSON.stringify(figure.data)];
    this.drawn = { rest, quick };
    if (rest !== before?.rest) return Plotly.react(this.node, { ...figure, config: { staticPlot: true } });
    const changed = Object.entries(quick).filter(([name, value]) => String(value) !== String(before.quick[name]));
    return changed.length ? Plotly.relayout(this.node, structuredClone(Object.fromEntries(changed))) : null;
  }

  destroy() {
    globalThis.Plotly?.purge(this.node);
  }
}
