// A zoomed plot's fields are coarse at first. Python computes them again for the part that is in view.

import { decodeScene } from "./decode.js";

const REST_MS = 250;

const boundsOf = ({ x, y }) => [x.low, x.high, y.low, y.high];

// Contours that Plotly draws would no longer match the field beneath them.
const hasFields = ({ layers }) =>
  layers.some(({ kind }) => kind === "Field") && !layers.some(({ kind }) => kind === "Trace");

// Each sharp field goes where its coarse one is among the layers. A view may need more of them, or fewer.
export function withSharpFields(layers, sharp) {
  if (!sharp.length) return layers;
  const waiting = sharp.map((field) => ({ ...field, sharp: true }));
  const last = layers.findLast(({ kind }) => kind === "Field");
  return layers.flatMap((layer) =>
    layer.kind === "Field"
      ? [{ ...layer, hole: sharp[0].extent }, ...waiting.splice(0, layer === last ? Infinity : 1)]
      : layer,
  );
}

export class Detail {
  constructor(player) {
    this.player = player;
  }

  // `page.detail` is Python's answer for this run: null until it is asked, and absent where it cannot be.
  async show(page, fresh) {
    if (fresh) Object.assign(this, { asked: null, encoded: null });
    if (!page.detail || page.detail === this.encoded) return;
    this.encoded = page.detail;
    const { fields } = await decodeScene(Uint8Array.from(atob(page.detail), (letter) => letter.charCodeAt(0)));
    for (const [i, plot] of this.player.panels.entries()) plot.sharpen?.(fields[i] ?? []);
  }

  onPaint() {
    const { page, panels } = this.player;
    const zoomed = panels.filter(({ viewport, panel, node }) => viewport?.ranges && !node.hidden && hasFields(panel));
    const areas = zoomed.map(({ viewport, panel }) => [boundsOf(panel), boundsOf(viewport.axes(panel))]);
    const wanted = areas.length && page.detail !== undefined ? JSON.stringify([page.run, areas]) : null;
    if (wanted === this.wanted) return;
    this.wanted = wanted;
    clearTimeout(this.resting);
    if (wanted) this.askSoon(areas);
  }

  askSoon(areas) {
    const { player } = this;
    this.resting = setTimeout(() => {
      if (player.closing.signal.aborted || this.wanted === this.asked) return;
      // The answer brings the server's picture, which must not replace one that is being dragged.
      if (player.drag || player.outbox.pending.length || document.querySelector(":active")) return this.askSoon(areas);
      this.asked = this.wanted;
      player.outbox.send({ type: "zoom", run: player.page.run, areas });
    }, REST_MS);
  }
}
