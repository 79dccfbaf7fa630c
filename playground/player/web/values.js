// A layer's attributes at one moment: { step, position, drag, hover }.
// `position` equals `step` at rest, and lies between two steps during a glide.

export const isList = (value) => typeof value === "object" && value !== null && "length" in value;

export const item = (value, i) => (isList(value) ? value[i] : value);

const rowCount = (table) => (table.shape ? table.shape[0] : table.length);

function row(table, index) {
  const i = Math.min(index, rowCount(table) - 1);
  if (!(table.shape?.length > 1)) return table[i];
  const size = table.length / table.shape[0];
  const slice = table.subarray(i * size, (i + 1) * size);
  slice.shape = table.shape.slice(1);
  return slice;
}

function between(table, position) {
  const first = Math.floor(position);
  const share = position - first;
  const from = row(table, first);
  if (!share) return from;
  const to = row(table, first + 1);
  const mix = (a, b) => (Number.isFinite(a) ? a + (b - a) * share : b);
  if (!isList(from)) return mix(from, to);
  const mixed = new Float64Array(from.length);
  for (let i = 0; i < from.length; i++) mixed[i] = mix(from[i], to[i]);
  mixed.shape = from.shape;
  return mixed;
}

export function resolve(value, now) {
  switch (value?.kind) {
    case "Steps":
      return row(value.values, value.at ? value.at[now.step] : now.step);
    case "Tween":
      return between(value.values, now.position * value.frames);
    case "Dragged":
      if (now.drag?.name !== value.handle) return resolve(value.otherwise, now);
      return row(value.table, value.at ? value.at[now.drag.cell] : now.drag.cell);
    default:
      return value;
  }
}

export function resolveAll(layer, now) {
  const resolved = {};
  for (const name in layer) resolved[name] = resolve(layer[name], now);
  return resolved;
}

export function shownAt(layer, i, step) {
  if (layer.hides?.(layer, i)) return false; // by a click on the legend
  return step >= (item(layer.since, i) ?? 0) && step < (item(layer.until, i) ?? Infinity);
}

export function linkOf({ link }, i) {
  if (link === null || link === undefined) return null;
  return link.shape?.length === 2 ? [link[2 * i], link[2 * i + 1]] : [item(link, i), item(link, i)];
}

// An item's opacity: 0 if it is not shown, and dimmed while something unrelated is hovered over.
export function opacityOf(layer, i, now) {
  if (!shownAt(layer, i, now.step)) return 0;
  const link = now.hover && linkOf(layer, i);
  const dimmed = link && !(link[0] >= now.hover[0] && link[1] <= now.hover[1]);
  return item(layer.opacity, i) * (dimmed ? 0.22 : 1);
}

// The same moment on a panel's own clock, where two runs share a timeline.
export function onClock(clock, now) {
  return clock ? { ...now, step: clock[now.step], position: between(clock, now.position) } : now;
}
