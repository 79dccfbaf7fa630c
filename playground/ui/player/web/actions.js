// Toolbar buttons that must run in the browser: they need the current step, the picture or the clipboard.

import { element, icon } from "./dom.js";
import { savePicture } from "./picture.js";

function pageAddress(query, step) {
  const url = new URL(location.href);
  // Community Cloud shows the app in an iframe under this prefix; the public address has none.
  url.pathname = url.pathname.replace("/~/+/", "/");
  url.search = `${query}&step=${step}`;
  url.hash = "";
  return url.href;
}

async function copy(text, host, button) {
  const field = element("input", { class: "pl-copied", readonly: "", "aria-label": "Copied text", value: text });
  host.querySelector(".pl-copied")?.remove();
  host.append(field);
  field.select();
  // The clipboard is closed to pages on plain HTTP, such as a classroom's; the selected text remains.
  const copied = await navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  );
  button.lastChild.textContent = copied ? "Copied" : "Press Ctrl+C";
}

const ACTIONS = {
  png: (player, { name }) => savePicture(player, name, "png"),
  svg: (player, { name }) => savePicture(player, name, "svg"),
  link: (player, { query }, ...where) => copy(pageAddress(query, player.transport.step), ...where),
  embed: (player, { query }, ...where) => {
    const attributes = {
      src: `${pageAddress(query, player.transport.step)}&embed=true`,
      width: "100%",
      height: 680,
      allow: "fullscreen",
      title: player.page.title,
    };
    return copy(element("iframe", attributes).outerHTML, ...where);
  },
};

export function showActions(host, data) {
  const signature = JSON.stringify(data);
  if (host.signature === signature) return;
  host.signature = signature;
  const button = ([action, name, label]) => {
    const onclick = (event) =>
      ACTIONS[action](document.querySelector(".player").player, data, host, event.currentTarget);
    return element("button", { type: "button", class: "pl-action", onclick }, icon(name), label);
  };
  host.replaceChildren(...data.buttons.map(button));
}
