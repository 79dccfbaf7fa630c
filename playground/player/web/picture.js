// The current step as an SVG or PNG file. Its panels are laid out afresh, so every screen gives the same file.

import { div, download, element } from "./dom.js";
import { embeddedFonts } from "./fonts.js";
import { Legend } from "./legend.js";
import { SvgPen, svgElement } from "./svg.js";
import { PAPER } from "./theme.js";

const MARGIN = 12;
const SWITCHED_OFF = ".pl-key[aria-pressed=false]";
const PNG_SHARPNESS = 2;
const PNG_PIXELS = 16e6; // an iPhone refuses a larger canvas

// Copies of the player's panels, on a stage of a fixed size where no title is cut short and no table scrolls.
async function copyPanels(player, host, theme) {
  const { step } = player.transport;
  const stage = host.appendChild(player.stage.cloneNode());
  const { legend } = player.arrangement;
  if (legend.node.hasChildNodes()) {
    const shared = new Legend(player);
    shared.show(JSON.parse(legend.signature), legend.group, theme);
    for (const key of shared.node.querySelectorAll(SWITCHED_OFF)) key.remove();
    stage.before(shared.node);
  }
  const shown = player.panels.filter(({ node }) => !node.hidden);
  const copies = shown.map((original) => {
    const copy = new original.constructor(player);
    stage.append(copy.node);
    copy.turn = original.turn;
    copy.show(original.panel, theme, original.group);
    for (const key of copy.node.querySelectorAll(SWITCHED_OFF)) key.remove();
    copy.node.dataset.place = original.node.dataset.place;
    copy.heading.legend.node.hidden = original.heading.legend.node.hidden;
    copy.viewport?.set(original.viewport.ranges);
    copy.sharpen?.(original.sharp);
    return copy;
  });
  // The first pass fills in the notes and the tables, which decide how much room the plots get.
  for (let pass = 0; pass < 2; pass++) {
    for (const copy of copies) copy.measure();
    await Promise.all(copies.map((copy) => copy.paint({ step, position: step, drag: null, hover: null })));
    await document.fonts.ready;
  }
  return copies;
}

// A text node's lines as the browser wrapped them, each as a range.
function linesOf(text) {
  const lines = [];
  for (const { index, 0: letter } of text.data.matchAll(/\S/gu)) {
    const range = new Range();
    range.setStart(text, index);
    range.setEnd(text, index + letter.length);
    const { top, height } = range.getBoundingClientRect();
    if (lines.length && top < lines.at(-1).getBoundingClientRect().top + height / 2)
      lines.at(-1).setEnd(text, range.endOffset);
    else lines.push(range);
  }
  return lines;
}

async function drawPlot(plot, group) {
  if (!plot.chart.node.hidden) {
    const [width, height] = plot.size;
    const markup = await Plotly.toImage(plot.chart.node, { format: "svg", imageDataOnly: true, width, height });
    const axes = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
    axes.setAttribute("overflow", "visible"); // the last tick's number may reach past the plot
    group.append(axes);
  }
  plot.paintLayers(new SvgPen(group));
}

function drawCell(pen, cell, [x, y, width, height]) {
  const { backgroundColor, borderBottomColor } = getComputedStyle(cell);
  if (cell.style.background) pen.add("rect", { x, y, width, height, fill: backgroundColor });
  pen.add("rect", { x, y: y + height - 1, width, height: 1, fill: borderBottomColor });
}

function drawText(pen, node, placeOf) {
  const { fontWeight, fontSize, fontFamily, color, opacity } = getComputedStyle(node);
  Object.assign(pen, { font: `${fontWeight} ${fontSize} ${fontFamily}`, fillStyle: color, globalAlpha: opacity });
  for (const line of node.firstChild ? linesOf(node.firstChild) : []) {
    const [x, y, , height] = placeOf(line);
    pen.fillText(String(line), x, y + height / 2);
  }
}

async function drawPanels(panels, host, theme) {
  const origin = host.getBoundingClientRect();
  const placeOf = (node) => {
    const box = node.getBoundingClientRect();
    return [box.left - origin.left + MARGIN, box.top - origin.top + MARGIN, box.width, box.height];
  };
  const places = panels.map((panel) => placeOf(panel.node));
  const [width, height] = [0, 1].map((i) => Math.ceil(Math.max(...places.map((at) => at[i] + at[i + 2]))) + MARGIN);
  const svg = svgElement(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}` },
    svgElement("rect", { width, height, fill: theme.css(PAPER) }),
  );
  for (const plot of panels.filter((panel) => panel.area))
    await drawPlot(
      plot,
      svg.appendChild(svgElement("g", { transform: `translate(${placeOf(plot.area).slice(0, 2)})` })),
    );
  const pen = new SvgPen(svg);
  for (const unseen of host.querySelectorAll(".pl-legend[hidden]")) unseen.remove();
  for (const swatch of host.querySelectorAll(".pl-swatch")) pen.drawImage(swatch, ...placeOf(swatch));
  for (const cell of host.querySelectorAll("th, td")) drawCell(pen, cell, placeOf(cell));
  for (const node of host.querySelectorAll(".pl-text")) drawText(pen, node, placeOf);
  svg.prepend(svgElement("style", {}, await embeddedFonts(svg)));
  return { blob: new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" }), width, height };
}

async function asSvg(player) {
  const theme = { ...player.theme, zoom: 1, stamps: new Map() };
  const host = element("div", { class: "pl-export", inert: "" });
  const hider = div("pl-unseen", host);
  player.root.after(hider); // beside the player, to inherit the same colours
  let copies = [];
  try {
    copies = await copyPanels(player, host, theme);
    return await drawPanels(copies, host, theme);
  } finally {
    for (const copy of copies) copy.destroy();
    hider.remove();
  }
}

async function asPng({ blob, width, height }) {
  const image = element("img", { src: URL.createObjectURL(blob) });
  await image.decode();
  const sharpness = Math.min(PNG_SHARPNESS, Math.sqrt(PNG_PIXELS / (width * height)));
  const canvas = new OffscreenCanvas(width * sharpness, height * sharpness);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

export async function savePicture(player, name, format) {
  await player.charting;
  const svg = await asSvg(player);
  download(format === "svg" ? svg.blob : await asPng(svg), `${name}.${format}`);
}
