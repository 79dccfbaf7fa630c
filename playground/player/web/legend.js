// A panel's heading: title, legend and note.

import { div, element, setText } from "./dom.js";
import { drawMarker, symbolFor } from "./markers.js";
import { DASHES } from "./marks.js";
import { resolve } from "./values.js";

export function swatch([, color, mark, symbol], theme) {
  const [width, sharpness] = [mark === "point" || mark === "hollow" ? 14 : 20, 3];
  const canvas = element("canvas", {
    class: "pl-swatch",
    width: width * sharpness,
    height: 14 * sharpness,
    "aria-hidden": "true",
  });
  const pen = canvas.getContext("2d");
  pen.scale(sharpness, sharpness);
  if (mark === "point" || mark === "hollow") {
    drawMarker(
      pen,
      7,
      7,
      { symbol: symbol ?? symbolFor(color), color, radius: 4.3, hollow: mark === "hollow", outline: null },
      { ...theme, zoom: 1 },
    );
  } else {
    Object.assign(pen, {
      strokeStyle: theme.css(color),
      lineWidth: mark === "area" ? 10 : 2.2,
      globalAlpha: mark === "area" ? 0.5 : 1,
    });
    pen.setLineDash(DASHES[mark] ?? []);
    pen.moveTo(1, 7);
    pen.lineTo(19, 7);
    pen.stroke();
  }
  return canvas;
}

export class Heading {
  constructor(follow) {
    this.follow = follow;
    this.title = div("pl-title");
    this.note = div("pl-note pl-text");
    this.legend = div("pl-legend");
    this.tools = div("pl-tools");
    this.node = div("pl-heading", div("pl-title-row", this.title, this.note, this.tools), this.legend);
  }

  show(panel, theme) {
    this.panel = panel;
    const keys = panel.legend ?? [];
    const signature = JSON.stringify([panel.title, panel.href, keys]);
    if (signature === this.signature && theme === this.theme) return;
    Object.assign(this, { signature, theme });
    const link = panel.href ? { href: panel.href, onclick: (event) => this.follow(event, panel.href) } : {};
    this.title.replaceChildren(
      element(panel.href ? "a" : "span", { class: "pl-text", title: panel.title, ...link }, panel.title),
    );
    this.legend.replaceChildren(
      ...keys.map((key) => div("pl-key", swatch(key, theme), element("span", { class: "pl-text" }, key[0]))),
    );
  }

  paint(now) {
    setText(this.note, resolve(this.panel.note, now));
  }
}
