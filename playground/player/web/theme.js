// Colour numbers (see scene/colors.py) as CSS colours, under the current theme.

export const MUTED = -1;
export const INK = -2;
export const FAINT = -3;
export const PAPER = -4;
export const ACCENT = -5;

const channelsOf = (css) =>
  css.startsWith("#")
    ? [1, 3, 5].map((i) => Number.parseInt(css.slice(i, i + 2), 16))
    : css
        .match(/[\d.]+/g)
        .slice(0, 3)
        .map(Number);

export function readTheme(root, palette, zoom) {
  const style = getComputedStyle(root);
  const ink = channelsOf(style.color);
  const paper = channelsOf(style.backgroundColor);
  const dark = paper[1] < ink[1];
  const blend = (share) => paper.map((value, i) => Math.round(value + (ink[i] - value) * share));
  const accent = dark ? [255, 105, 120] : [208, 28, 68];
  const good = dark ? [70, 205, 150] : [0, 128, 90];
  const themed = [blend(0.55), ink, blend(0.13), paper, accent, good];
  const classes = palette.map(channelsOf);
  const channels = (color) => {
    if (color < 0) return themed[-color - 1];
    return color >> 24 ? [(color >> 16) & 255, (color >> 8) & 255, color & 255] : classes[color % classes.length];
  };
  const names = new Map();
  const css = (color) => {
    if (!names.has(color)) names.set(color, `rgb(${channels(color).join(",")})`);
    return names.get(color);
  };
  return {
    channels,
    css,
    zoom,
    font: style.fontFamily,
    soft: `rgb(${blend(0.75).join(",")})`,
    grid: `rgb(${blend(0.08).join(",")})`,
    stamps: new Map(),
  };
}
