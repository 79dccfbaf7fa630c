// The list of keys that "?" opens.

import { element, iconButton } from "./dom.js";

const KEYS = [
  ["Space", "Play or pause"],
  ["← →", "Step back or forward"],
  ["Home, End", "Go to the first or last step"],
  ["F", "Enter or leave full screen"],
  ["Page Up, Page Down", "Step back or forward in full screen"],
  ["P, Shift+P", "Describe the next or previous data point"],
  ["G, Shift+G", "Explain the next or previous term or symbol"],
  ["Tab, then arrows", "Move a slider or a ring on the plot"],
  ["Ctrl+wheel", "Zoom in or out. A double click resets the zoom."],
  ["Ctrl+Z, Ctrl+Shift+Z", "Undo or redo a change to the points"],
  ["?", "Show this list"],
];

export function showKeyList(root) {
  const rows = KEYS.flatMap(([keys, effect]) => [element("dt", {}, keys), element("dd", {}, effect)]);
  const dialog = element(
    "dialog",
    {
      class: "pl-key-list",
      "aria-label": "Keys",
      onclick: ({ target }) => target === dialog && dialog.close(),
      onclose: () => dialog.remove(),
    },
    element(
      "div",
      {},
      element("strong", {}, "Keys"),
      iconButton("close", "Close", () => dialog.close()),
      element("dl", {}, ...rows),
    ),
  );
  root.append(dialog);
  dialog.showModal();
}
