// The current picture as an SVG or PNG file.

import { element } from "./dom.js";
import { SvgPen, svgElement } from "./svg.js";
import { PAPER } from "./theme.js";

const MARGIN = 12;
const PNG_SHARPNESS = 2;

async function asSvg({ stage, panels, theme }) {
  const origin = stage.getBoundingClientRect();
  const [width, height] = [origin.width, stage.scrollHeight].map((side) => Math.ceil(side) + 2 * MARGIN);
  const placeOf = (node) => {
    const box = node.getBoundingClientRect();
    return [box.left - origin.left + MARGIN, box.top - origin.top + MARGIN, box.width, box.height];
  };
  const svg = svgElement(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}` },
    svgElement("rect", { width, height, fill: theme.css(PAPER) }),
  );
  for (const plot of panels.filter((panel) => panel.area)) {
    const group = svg.appendChild(svgElement("g", { transform: `translate(${placeOf(plot.area).slice(0, 2)})` }));
    if (!plot.chart.node.hidden) {
      const axes = await Plotly.toImage(plot.chart.node, {
        format: "svg",
        imageDataOnly: true,
        width: plot.size[0],
        height: plot.size[1],
      });
      group.append(new DOMParser().parseFromString(axes, "image/svg+xml").documentElement);
    }
    plot.paintLayers(new SvgPen(group));
  }
  const pen = new SvgPen(svg);
  for (const swatch of stage.querySelectorAll(".pl-legend .pl-swatch")) pen.drawImage(swatch, ...placeOf(swatch));
  for (const node of stage.querySelectorAll(".pl-text")) {
    const [style, range] = [getComputedStyle(node), new Range()];
    range.selectNodeContents(node);
    const [x, y, , lineHeight] = placeOf(range);
    Object.assign(pen, { font: `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`, fillStyle: style.color });
    if (node.textContent) pen.fillText(node.textContent, x, y + lineHeight / 2);
  }
  return { blob: new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" }), width, height };
}

async function asPng({ blob, width, height }) {
  const image = element("img", { src: URL.createObjectURL(blob) });
  await image.decode();
  const canvas = new OffscreenCanvas(width * PNG_SHARPNESS, height * PNG_SHARPNESS);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

export async function savePicture(player, name, format) {
  await player.charting;
  const svg = await asSvg(player);
  const href = URL.createObjectURL(format === "svg" ? svg.blob : await asPng(svg));
  element("a", { href, download: `${name}.${format}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10000);
}
