// Markers as ready pictures. Copying one is many times faster than tracing its path.

import { drawMarker } from "./markers.js";
import { PAPER } from "./theme.js";

const LARGEST_STAMP = 30;

const hasStamp = ({ color, radius }) => color >> 24 <= 0 && radius <= LARGEST_STAMP;

function stampOf(style, theme) {
  const { symbol, color, radius, hollow, outline } = style;
  const key =
    (((Math.round(radius * 4) * 10 + (symbol % 10)) * 2 + (hollow ? 1 : 0)) * 32 + ((outline ?? PAPER) & 31)) * 32 +
    (color < 0 ? 10 - color : color % 10);
  let stamp = theme.stamps.get(key);
  if (!stamp) {
    const ratio = devicePixelRatio;
    const side = 2 * Math.ceil((radius * 1.5 + 2 * theme.zoom) * ratio);
    const pen = new OffscreenCanvas(side, side).getContext("2d", { willReadFrequently: true });
    pen.setTransform(ratio, 0, 0, ratio, side / 2, side / 2);
    drawMarker(pen, 0, 0, style, theme);
    const { data } = pen.getImageData(0, 0, side, side);
    const inked = []; // column, row, red, green, blue and opacity of each pixel that is not clear
    for (let i = 0; i < side * side; i++)
      if (data[4 * i + 3])
        inked.push((i % side) - side / 2, Math.floor(i / side) - side / 2, ...data.subarray(4 * i, 4 * i + 4));
    stamp = { side, inked: Int16Array.from(inked), bitmap: pen.canvas.transferToImageBitmap() };
    theme.stamps.set(key, stamp);
  }
  return stamp;
}

export function stampMarker(pen, x, y, style, theme) {
  if (pen.vector || !hasStamp(style)) return drawMarker(pen, x, y, style, theme);
  const ratio = devicePixelRatio;
  const stamp = stampOf(style, theme);
  const side = stamp.side / ratio;
  const corner = (centre) => Math.round(centre * ratio) / ratio - side / 2;
  pen.drawImage(stamp.bitmap, corner(x), corner(y), side, side);
}

const buffers = new WeakMap(); // by canvas, since a page's plots differ in size

// Thousands of markers, blended here and handed over as one picture: a call to the canvas for each is too slow.
export class Sheet {
  constructor(pen) {
    const { width, height } = pen.canvas;
    let [image, backing] = buffers.get(pen.canvas) ?? [];
    if (image?.width === width && image.height === height) image.data.fill(0);
    else {
      [image, backing] = [new ImageData(width, height), new OffscreenCanvas(width, height).getContext("2d")];
      buffers.set(pen.canvas, [image, backing]);
    }
    const pixels = new Uint8Array(image.data.buffer);
    Object.assign(this, { pen, width, height, ratio: devicePixelRatio, image, backing, pixels });
  }

  stamp(x, y, style, opacity, theme) {
    const { pen, width, height, pixels, ratio } = this;
    if (!hasStamp(style)) {
      pen.globalAlpha = opacity;
      return drawMarker(pen, x, y, style, theme);
    }
    const { inked } = stampOf(style, theme);
    const [left, top] = [Math.round(x * ratio), Math.round(y * ratio)];
    for (let i = 0; i < inked.length; i += 6) {
      const column = left + inked[i];
      const row = top + inked[i + 1];
      if (column < 0 || column >= width || row < 0 || row >= height) continue;
      const at = 4 * (row * width + column);
      const over = inked[i + 5] * opacity;
      const total = over + pixels[at + 3] * (1 - over / 255);
      for (let c = 0; c < 3; c++) pixels[at + c] += ((inked[i + 2 + c] - pixels[at + c]) * over) / total + 0.5;
      pixels[at + 3] = total + 0.5;
    }
  }

  finish() {
    const { pen, width, height, ratio, image, backing } = this;
    backing.putImageData(image, 0, 0);
    pen.globalAlpha = 1;
    pen.drawImage(backing.canvas, 0, 0, width / ratio, height / ratio);
  }
}
