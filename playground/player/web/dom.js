// Building elements. Text always goes in as text nodes, never as markup.

export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

export const div = (className, ...children) => element("div", { class: className }, ...children);

export const icon = (name) => element("span", { class: "pl-icon", "aria-hidden": "true" }, name);

export function iconButton(name, label, onclick) {
  return element(
    "button",
    { type: "button", class: "pl-button", title: label, "aria-label": label, onclick },
    icon(name),
  );
}

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export const reducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10000);
}
