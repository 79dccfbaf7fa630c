// Plotly's part of a plot, redrawn only as far as its figure has changed.

import { div } from "./dom.js";

const STATIC = { staticPlot: true };

function interactive(zoom) {
  // Plotly's own reset would go back to the ranges that it was first given.
  const click = () => {
    zoom.tool = null;
    zoom.plot.traces = null;
    zoom.reset();
  };
  const reset = { name: "reset", title: "Reset axes", icon: Plotly.Icons.home, click };
  return {
    modeBarButtons: [["zoom2d", "pan2d", "zoomIn2d", "zoomOut2d", reset]],
    displayModeBar: true,
    displaylogo: false,
    doubleClick: false,
    scrollZoom: false,
    showAxisDragHandles: false,
    showTips: false,
  };
}

export class Chart {
  node = div("pl-chart");

  constructor(zoom) {
    this.zoom = zoom;
    // What happens on the mode bar is no gesture on the plot.
    for (const type of ["pointerdown", "click", "dblclick"])
      this.node.addEventListener(type, (event) => event.stopPropagation());
    // After a click there, Space and the arrow keys are still the player's.
    this.node.addEventListener("click", ({ detail }) => detail && zoom.plot.player.root.focus({ preventScroll: true }));
  }

  draw(figure) {
    const { zoom, node } = this;
    if (zoom.awake) this.config ??= interactive(zoom);
    if (zoom.awake) Object.assign(figure.layout, { dragmode: zoom.tool ?? "zoom", hovermode: false });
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
    if (rest !== before?.rest) {
      const drawing = Plotly.react(node, { ...figure, config: this.config ?? STATIC });
      if (this.config) this.listen();
      return drawing;
    }
    const changed = Object.entries(quick).filter(([name, value]) => String(value) !== String(before.quick[name]));
    return changed.length ? Plotly.relayout(node, structuredClone(Object.fromEntries(changed))) : null;
  }

  listen() {
    const { node, zoom } = this;
    node.classList.add("pl-interactive");
    for (const type of ["plotly_relayouting", "plotly_relayout"]) {
      node.removeAllListeners(type);
      node.on(type, (changes) => {
        if ("xaxis.range" in changes || "yaxis.range" in changes || changes["xaxis.title.text"]) return; // from `draw`
        // The zoom may allow other ranges than those that Plotly now shows.
        Object.assign(this.drawn.quick, { "xaxis.range": null, "yaxis.range": null });
        zoom.plot.traces = null;
        zoom.onRelayout(changes, type === "plotly_relayout");
      });
    }
  }

  // Plotly follows the pointer from here on. Gives the chart, if it is ready for that.
  beginDrag({ clientX, clientY }) {
    const surface = this.node.querySelector(".nsewdrag");
    surface?.dispatchEvent(new MouseEvent("mousedown", { clientX, clientY, buttons: 1 }));
    return surface && this;
  }

  // The browser sends no "mouseup" of its own when a touch is cancelled or a second finger lands.
  endDrag({ clientX, clientY }) {
    document.dispatchEvent(new MouseEvent("mouseup", { clientX, clientY }));
  }

  destroy() {
    globalThis.Plotly?.purge(this.node);
  }
}
