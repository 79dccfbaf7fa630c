// Toolbar buttons that must run in the browser: they need the current step, the picture or the clipboard.

import { download, element, icon } from "./dom.js";
import { savePicture } from "./picture.js";
import { randomId } from "./storage.js";

function pageAddress(query, step) {
  const url = new URL(location.href);
  // Community Cloud shows the app in an iframe under this prefix; the public address has none.
  url.pathname = url.pathname.replace("/~/+/", "/");
  url.search = `${query}&step=${step}`;
  url.hash = "";
  return url.href;
}

// A title or a prompt that was typed just now reaches Python, and so the query, a moment after the click.
async function currentQuery(host) {
  const typed = () => [...document.querySelectorAll(".st-key-texts :is(input, textarea)")];
  while (typed().some((field, i) => field.value !== host.data.texts[i]))
    await new Promise((arrived) => Object.assign(host, { arrived }));
  return host.data.query;
}

async function copy(coming, host, button) {
  // Safari lets a page write only during the click, so the clipboard is given a promise.
  const blob = coming.then((text) => new Blob([text], { type: "text/plain" }));
  // The clipboard is closed to pages on plain HTTP, such as a classroom's; the selected text remains.
  const copied =
    globalThis.ClipboardItem &&
    navigator.clipboard?.write([new ClipboardItem({ "text/plain": blob })]).then(
      () => true,
      () => false,
    );
  host.querySelector(".pl-copied")?.remove();
  const field = element("input", {
    class: "pl-copied",
    readonly: "",
    "aria-label": "Copied text",
    value: await coming,
  });
  host.append(field);
  field.select();
  button.lastChild.textContent = (await copied) ? "Copied" : "Press Ctrl+C";
}

async function link(player, host) {
  return pageAddress(await currentQuery(host), player.transport.step);
}

async function embedCode(player, host) {
  const src = `${await link(player, host)}&embed=true`;
  return element("iframe", { src, width: "100%", height: 680, allow: "fullscreen", title: player.page.title })
    .outerHTML;
}

const ACTIONS = {
  png: (player, host) => savePicture(player, host.data.name, "png"),
  svg: (player, host) => savePicture(player, host.data.name, "svg"),
  link: (player, host, button) => copy(link(player, host), host, button),
  embed: (player, host, button) => copy(embedCode(player, host), host, button),
};

const actionButton = (name, label, onclick) =>
  element("button", { type: "button", class: "pl-action", onclick }, icon(name), label);

export function showActions(host, data) {
  const outdated = host.data && host.data.query !== data.query;
  host.data = data;
  host.arrived?.();
  host.classList.add("pl-actions");
  if (!host.firstChild) {
    const act = (action) => (event) =>
      ACTIONS[action](document.querySelector(".player").player, host, event.currentTarget);
    host.append(...data.buttons.map(([action, name, label]) => actionButton(name, label, act(action))));
  } else if (outdated) {
    host.querySelector(".pl-copied")?.remove();
    for (const [i, [, , label]] of data.buttons.entries()) host.children[i].lastChild.textContent = label;
  }
}

// Python makes the content when it is asked, and so after every change that came before the click.
export function showSaveButton(host, { label, name, request, content }, ask) {
  Object.assign(host, { ask }).classList.add("pl-actions");
  const onclick = () => {
    host.request = randomId();
    host.ask(host.request);
  };
  if (!host.firstChild) host.append(actionButton("save", label, onclick));
  if (content && request === host.request) {
    download(new Blob([content], { type: "application/json" }), name);
    host.request = null;
    ask(null);
  }
}
