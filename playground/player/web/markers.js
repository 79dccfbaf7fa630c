// Marker shapes, one per class.

import { PAPER } from "./theme.js";

const regular = (corners, radius, turn = 0, inner = radius) =>
  Array.from({ length: corners }, (_, i) => {
    const angle = 2 * Math.PI * (i / corners + turn);
    const reach = i % 2 ? inner : radius;
    return [reach * Math.sin(angle), -reach * Math.cos(angle)];
  });

const turned = (points, angle) =>
  points.map(([x, y]) => [x * Math.cos(angle) - y * Math.sin(angle), x * Math.sin(angle) + y * Math.cos(angle)]);

const ARM = [
  [-0.42, -1.2],
  [0.42, -1.2],
  [0.42, -0.42],
];
const PLUS = [0, 1, 2, 3].flatMap((quarter) => turned(ARM, (quarter * Math.PI) / 2));

// Circle, square, triangle, diamond, inverted triangle, plus, cross, star, pentagon, triangle to the right.
const OUTLINES = [
  null,
  regular(4, 1.26, 1 / 8),
  regular(3, 1.38),
  regular(4, 1.3),
  regular(3, 1.38, 1 / 2),
  PLUS,
  turned(PLUS, Math.PI / 4),
  regular(10, 1.5, 0, 0.7),
  regular(5, 1.15),
  regular(3, 1.38, 1 / 4),
];

export function polyline(pen, points) {
  for (const [i, [x, y]] of points.entries()) pen[i ? "lineTo" : "moveTo"](x, y);
}

export const symbolFor = (color) => (color >= 0 && color < 1 << 24 ? color % OUTLINES.length : 0);

export function drawMarker(pen, x, y, { symbol, color, radius, hollow, outline }, theme) {
  const corners = OUTLINES[symbol % OUTLINES.length];
  pen.beginPath();
  if (corners)
    polyline(
      pen,
      corners.map(([dx, dy]) => [x + dx * radius, y + dy * radius]),
    );
  else pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.closePath();
  pen.lineJoin = "round";
  if (!hollow) {
    pen.fillStyle = theme.css(color);
    pen.fill();
  }
  const edged = hollow || (outline !== null && outline !== PAPER);
  pen.strokeStyle = theme.css(hollow ? color : (outline ?? PAPER));
  pen.lineWidth = (edged ? 1.6 : Math.min(0.8, radius / 5)) * theme.zoom;
  pen.stroke();
}
