// A panel's heading: title, legend and note.

import { div, element, setText } from "./dom.js";
import { canHide, keyId } from "./hiding.js";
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

// A click on an entry hides its marks. Panels of one `group` share what is hidden.
export class Legend {
  node = div("pl-legend");

  constructor(player) {
    this.player = player;
  }

  show(keys, group, theme) {
    const signature = JSON.stringify(keys);
    if (signature !== this.signature || theme !== this.theme)
      this.node.replaceChildren(...keys.map((key) => this.entry(key, theme)));
    Object.assign(this, { signature, group, theme });
    for (const [i, key] of keys.entries())
      if (canHide(key)) this.node.children[i].ariaPressed = !this.player.hiddenIn(group).has(keyId(key));
  }

  entry(key, theme) {
    const parts = [swatch(key, theme), element("span", { class: "pl-text" }, key[0])];
    if (!canHide(key)) return div("pl-key", ...parts);
    const onclick = ({ detail }) => {
      const { player } = this;
      const hidden = player.hiddenIn(this.group);
      if (!hidden.delete(keyId(key))) hidden.add(keyId(key));
      if (detail) player.root.focus({ preventScroll: true }); // so that Space still plays
      player.arrange();
      player.repaint();
    };
    return element("button", { type: "button", class: "pl-key", title: "Hide or show", onclick }, ...parts);
  }
}

export class Heading {
  constructor(player) {
    this.player = player;
    this.title = div("pl-title");
    this.note = div("pl-note pl-text");
    this.legend = new Legend(player);
    this.tools = div("pl-tools");
    this.node = div("pl-heading", div("pl-title-row", this.title, this.note, this.tools), this.legend.node);
  }

  show(panel, theme, group) {
    this.panel = panel;
    this.legend.show(panel.legend ?? [], group, theme);
    const signature = JSON.stringify([panel.title, panel.href]);
    if (signature === this.signature) return;
    this.signature = signature;
    const link = panel.href ? { href: panel.href, onclick: (event) => this.player.follow(event, panel.href) } : {};
    this.title.replaceChildren(
      element(panel.href ? "a" : "span", { class: "pl-text", title: panel.title, ...link }, panel.title),
    );
  }

  paint(now) {
    setText(this.note, resolve(this.panel.note, now));
  }
}
