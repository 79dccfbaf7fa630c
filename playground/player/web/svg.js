// Stands in for a canvas context and records SVG, so that the export is drawn by the same code as the screen.

const STATE = [
  "fillStyle",
  "strokeStyle",
  "lineWidth",
  "lineJoin",
  "lineCap",
  "globalAlpha",
  "font",
  "textAlign",
  "dash",
  "group",
];

export function svgElement(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

const round = (...values) => values.map((value) => Math.round(value * 100) / 100).join(" ");

let clips = 0;

export class SvgPen {
  constructor(group) {
    Object.assign(this, { vector: true, group, saved: [], path: "", dash: [], globalAlpha: 1, lineWidth: 1 });
    Object.assign(this, { lineJoin: "round", lineCap: "butt", textAlign: "left", imageSmoothingEnabled: true });
    this.ruler = document.createElement("canvas").getContext("2d");
  }

  add(tag, attributes, ...children) {
    this.group.append(svgElement(tag, { opacity: this.globalAlpha, ...attributes }, ...children));
  }

  save() {
    this.saved.push(Object.fromEntries(STATE.map((name) => [name, this[name]])));
  }

  restore() {
    Object.assign(this, this.saved.pop());
  }

  setLineDash(dash) {
    this.dash = dash;
  }

  beginPath() {
    this.path = "";
  }

  moveTo(x, y) {
    this.path += `M${round(x, y)}`;
  }

  lineTo(x, y) {
    this.path += `L${round(x, y)}`;
  }

  closePath() {
    this.path += "Z";
  }

  rect(x, y, width, height) {
    this.path += `M${round(x, y)}h${round(width)}v${round(height)}h${round(-width)}Z`;
  }

  // Only whole circles are ever drawn.
  arc(x, y, radius) {
    const half = (dx) => `a${round(radius, radius)} 0 1 0 ${round(dx, 0)}`;
    this.path += `M${round(x - radius, y)}${half(2 * radius)}${half(-2 * radius)}`;
  }

  clip() {
    clips += 1;
    const inner = svgElement("g", { "clip-path": `url(#area${clips})` });
    this.group.append(svgElement("clipPath", { id: `area${clips}` }, svgElement("path", { d: this.path })), inner);
    this.group = inner;
  }

  outline() {
    return { fill: "none", stroke: this.strokeStyle, "stroke-width": this.lineWidth, "stroke-linejoin": this.lineJoin };
  }

  fill() {
    this.add("path", { d: this.path, fill: this.fillStyle });
  }

  stroke() {
    this.add("path", {
      d: this.path,
      ...this.outline(),
      "stroke-linecap": this.lineCap,
      "stroke-dasharray": this.dash.join(" ") || "none",
    });
  }

  measureText(text) {
    this.ruler.font = this.font;
    return this.ruler.measureText(text);
  }

  text(text, x, y, paint) {
    const anchor = this.textAlign === "center" ? "middle" : "start";
    this.add(
      "text",
      {
        x,
        y,
        style: `font:${this.font};white-space:pre`,
        // Some editors ignore embedded fonts. Their own is then squeezed into the same room.
        textLength: round(this.measureText(text).width),
        lengthAdjust: "spacingAndGlyphs",
        "text-anchor": anchor,
        "dominant-baseline": "central",
        ...paint,
      },
      text,
    );
  }

  fillText(text, x, y) {
    this.text(text, x, y, { fill: this.fillStyle });
  }

  strokeText(text, x, y) {
    this.text(text, x, y, this.outline());
  }

  drawImage(canvas, x, y, width, height) {
    const style = this.imageSmoothingEnabled ? "" : "image-rendering:pixelated";
    this.add("image", { href: canvas.toDataURL(), x, y, width, height, preserveAspectRatio: "none", style });
  }
}
