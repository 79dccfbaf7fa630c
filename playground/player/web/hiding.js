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

function without(key, layers, legend) {
  const [, color, mark, symbol] = key;
  const anywhere = (layer, isColor) =>
    hasShape(key, layer, (name, test) => ever(layer[name], test)) && ever(layer.color, isColor);
  const changed = layers.map((layer) => (layer.kind === "Field" ? fieldWithout(key, layer) : layer));
  const exact = changed.some((layer, i) => layer !== layers[i] || anywhere(layer, (own) => own === color));
  // A black or grey entry may stand for marks in every class's colour, as "test" and "trail" do.
  const neutral = !exact && (color === INK || color === MUTED);
  const isColor = (own) => (neutral ? own >= 0 : own === color);
  const others = symbol === null ? legend.filter((other) => other[1] === color && other[2] === mark) : [];
  const claimed = others.map((other) => other[3]).filter((own) => own !== null);
  return changed.map((layer) => {
    if (!anywhere(layer, isColor)) return layer;
    const hides = (now, i) =>
      layer.hides?.(now, i) ||
      (isColor(item(now.color, i)) &&
        !claimed.includes(item(now.symbol, i)) &&
        hasShape(key, now, (name, test) => test(item(now[name], i))));
    return { ...layer, hides };
  });
}

// The layers, with the marks of the `hidden` entries left out.
export function visibleLayers(layers, legend, hidden) {
  const keys = legend.filter((key) => hidden.has(keyId(key)) && canHide(key));
  return keys.reduce((rest, key) => without(key, rest, legend), layers);
}
