// Which marks a legend's entry stands for: those that look like its swatch.

import { INK, MUTED } from "./theme.js";
import { isList, item } from "./values.js";

const LINE_DASHES = { line: "solid", dash: "dash", dot: "dot" };

// An entry's text may hold a number that changes with the run, so its look identifies it.
export const keyId = ([, color, mark, symbol]) => `${color} ${mark} ${symbol}`;

// Neither a handle nor a shade on a colour scale is a layer of its own.
export const canHide = ([label, color]) => color >> 24 <= 0 && !label.endsWith("(drag it)");

// Does an attribute have a value that passes `test`, for any item at any step?
function ever(value, test) {
  if (value?.kind) return ever(value.kind === "Dragged" ? value.otherwise : value.values, test);
  return isList(value) ? value.some((entry) => ever(entry, test)) : test(value);
}

// `has(name, test)` says whether an attribute passes a test, either for one item or anywhere in the layer.
function hasShape([, color, mark, symbol], layer, has) {
  if (layer.kind === "Points" && (mark === "point" || mark === "hollow")) {
    // A class's entry covers its hollow test points too.
    const filling = mark === "hollow" ? has("hollow", Boolean) : color >= 0 || has("hollow", (hollow) => !hollow);
    return filling && (symbol === null || has("symbol", (own) => (own ?? symbol) === symbol));
  }
  if (layer.kind !== "Lines") return false;
  if (mark === "area") return has("fill", (fill) => fill > 0);
  return layer.dash === LINE_DASHES[mark] && has("width", (width) => width > 0);
}

function fieldWithout([, color, mark], field) {
  const single = !field.classes && ever(field.palette, (own) => own === color);
  if (single && mark === "line") return { ...field, levels: [] };
  if (mark === "area" && field.palette.length === 1 && single) return { ...field, opacity: 0 };
  if (mark === "area" && field.classes && ever(field.palette, (own) => own === color))
    return { ...field, untinted: [...(field.untinted ?? []), color] };
  if (field.classes && color === INK && mark === "line" && field.border) return { ...field, border: 0 };
  if (field.classes && color === INK && mark === "dash" && field.levels.length) return { ...field, levels: [] };
  return field;
}

// Tests of a mark, from the closest likeness to the loosest.
function likenesses(key) {
  const [, color, mark] = key;
  const shaped = (isColor) => (layer, has) => hasShape(key, layer, has) && has("color", isColor);
  const exact = shaped((own) => own === color);
  if (color !== INK && color !== MUTED) {
    const colored = (layer, has) => "color" in layer && has("color", (own) => own === color);
    const frame = (layer, has) => color >= 0 && layer.kind === "Lines" && colored(layer, has);
    return [exact, mark === "hollow" ? frame : colored];
  }
  // A black or grey entry may stand for marks in every class's colour, as "test" and "trail" do.
  if (mark !== "hollow") return [exact, shaped((own) => own >= 0), shaped((own) => own === INK || own === MUTED)];
  const outlined = (layer, has) => layer.kind === "Points" && has("outline", (own) => own === color);
  return [exact, outlined, shaped((own) => own >= 0)];
}

function without(key, layers, legend) {
  const [, color, mark, symbol] = key;
  const occurs = (like, layer) => like(layer, (name, test) => ever(layer[name], test));
  const changed = layers.map((layer) => (layer.kind === "Field" ? fieldWithout(key, layer) : layer));
  const inField = changed.some((layer, i) => layer !== layers[i]);
  const candidates = likenesses(key).slice(0, inField ? 1 : undefined);
  const like = candidates.find((candidate) => layers.some((layer) => occurs(candidate, layer)));
  // An entry that names no marker leaves alone those that other entries of its colour name.
  const rivals = legend.filter((other) => symbol === null && other[1] === color && other[2] === mark);
  const taken = rivals.map((other) => other[3]).filter((own) => own !== null);
  return changed.map((layer) => {
    if (!like || !occurs(like, layer)) return layer;
    const hides = (now, i) =>
      layer.hides?.(now, i) ||
      (!taken.includes(item(now.symbol, i)) && like(now, (name, test) => test(item(now[name], i))));
    return { ...layer, hides };
  });
}

// The layers, with the marks of the `hidden` entries left out.
export function visibleLayers(layers, legend, hidden) {
  const keys = legend.filter((key) => hidden.has(keyId(key)) && canHide(key));
  return keys.reduce((rest, key) => without(key, rest, legend), layers);
}
