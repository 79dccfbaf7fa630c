// Hover text from the numbers that scene/facts.py sends.

import { formatNumber } from "./plane.js";
import { isList, item, resolveAll } from "./values.js";

const [PER_DECADE, MISSING] = [900, 2 ** 15 - 1];
const EXACT = 4; // digits from which a fact is the data's own, and gets more where its values lie close together
const RAISED = { "-": "⁻", "+": "", ...[..."⁰¹²³⁴⁵⁶⁷⁸⁹"] };

export function numberText(value, digits = 4, span = 0) {
  if (!Number.isFinite(value)) return "";
  const size = Math.abs(value);
  const plain = size === 0 || (size >= 1e-4 && size < 1e7);
  if (plain && span) return size >= 1e4 && span > 1e3 ? formatNumber(value, 1e3) : formatNumber(value, span);
  if (span && size > 100 * span) return formatNumber(value, span);
  if (plain) return String(Number(value.toPrecision(digits))).replace("-", "−");
  const [mantissa, exponent] = value.toExponential(digits - 1).split("e");
  return `${Number(mantissa)}×10${[...exponent].map((sign) => RAISED[sign]).join("")}`.replace("-", "−");
}

function unpacked(code, decade) {
  if (code === MISSING) return Number.NaN;
  const rank = Math.abs(code) - 1;
  return code && Math.sign(code) * (100 + (rank % PER_DECADE)) * 10 ** (decade + Math.floor(rank / PER_DECADE) - 2);
}

function spanOf(values) {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) [low, high] = [Math.min(low, value), Math.max(high, value)];
  return high - low;
}

function valueText({ values, names, offset, scale, digits, decade }, i) {
  const sent = item(values, i) ?? Number.NaN;
  if (names) return names[sent] ?? "";
  if (decade !== null) return numberText(unpacked(sent, decade), digits);
  const value = offset + scale * sent;
  const span = digits >= EXACT && isList(values) ? scale * spanOf(values) : 0;
  // Undoing a standardisation leaves rounding error where the data has a 0.
  return numberText(Math.abs(value) < 1e-6 * Math.abs(offset) ? 0 : value, digits, span);
}

// `stepName` names one of the panel's steps, for values that are not sent for every step.
export function factLines(facts, i, now, stepName) {
  return facts.flatMap((source) => {
    const fact = resolveAll(source, now);
    const text = valueText(fact, i);
    return text ? `${fact.label}: ${text}${fact.lag ? ` (at ${stepName(now.step - fact.lag)})` : ""}` : [];
  });
}

export function recordLines({ numbers, names, facts }, row, now, stepName) {
  const width = names ? names.length / numbers.length : 0;
  // Streaming leaves out a last letter that the fixed width has cut in two.
  const bytes = names?.subarray(row * width, (row + 1) * width);
  const name = names && new TextDecoder().decode(bytes, { stream: true }).replaceAll("\0", "");
  return [name ? `${name} (row ${numbers[row]})` : `Row ${numbers[row]}`, ...factLines(facts, row, now, stepName)];
}

export function axisText(axis, value) {
  const span = axis.log ? 0 : Math.abs(axis.scale * (axis.high - axis.low));
  const tick = axis.ticks?.[Number.isInteger(value) ? value.toFixed(1) : value];
  return tick ?? numberText(axis.offset + axis.scale * value, 4, span);
}

// The class at a place in a field, by its name in the legend, and the value there if the field has a reading.
export function fieldLines(layer, legend, now, x, y) {
  const [left, right, bottom, top] = layer.extent;
  const [rows, columns] = layer.strength.shape;
  const [across, up] = [((x - left) / (right - left)) * (columns - 1), ((y - bottom) / (top - bottom)) * (rows - 1)];
  if (!(across >= 0 && across <= columns - 1 && up >= 0 && up <= rows - 1)) return [];
  const [column, row] = [Math.min(Math.floor(across), columns - 2), Math.min(Math.floor(up), rows - 2)];
  const reading = layer.reading && resolveAll(layer.reading, now);
  const leads = new Map();
  let signed = 0;
  for (const [dx, dy] of [
    [0, 0],
    [0, 1],
    [1, 0],
    [1, 1],
  ]) {
    const node = (row + dy) * columns + column + dx;
    const share = (1 - Math.abs(across - column - dx)) * (1 - Math.abs(up - row - dy));
    const [strength, code] = [layer.strength[node], layer.classes?.[node]];
    leads.set(code, (leads.get(code) ?? 0) + share * (strength + 0.01));
    signed += share * (code === 0 ? -strength : strength);
  }
  const [[code]] = [...leads].sort((a, b) => b[1] - a[1]);
  const key = layer.border > 0 && legend.find(([, color, mark]) => mark === "point" && color === layer.palette[code]);
  const below = Math.floor(signed);
  const [from, to] = [below, Math.ceil(signed)].map((strength) => reading?.values[255 + strength]);
  const number = reading && numberText((from + (signed - below) * (to - from)) * reading.scale, reading.digits);
  return [key && `Region of ${key[0]}`, number && `${reading.label} ≈ ${number}`].filter(Boolean);
}
