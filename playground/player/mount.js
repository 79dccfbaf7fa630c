// Streamlit runs this inline for each message. It loads the player's modules once and hands the message on.

const PATIENCE_MS = 1500; // Plotly starts after the first picture, or after this long without one

const address = (path) => new URL(`component/${path}`, location.href).href;

const loaded = (tag, properties) =>
  new Promise((onload, onerror) =>
    document.head.append(Object.assign(document.createElement(tag), properties, { onload, onerror })),
  );

async function load() {
  const src = address("PLOTLY_FOLDER/plotly.min.js");
  const [{ mounts }] = await Promise.all([
    import(address("WEB_FOLDER/mounts.js")),
    loaded("link", { rel: "stylesheet", href: address("WEB_FOLDER/player.css") }),
    loaded("link", { rel: "stylesheet", href: address("WEB_FOLDER/tab.css") }),
    loaded("link", { rel: "stylesheet", href: address("WEB_FOLDER/live.css") }),
    // Asking for all at once spares a round trip for each level of imports.
    ..."ALL_MODULES".split(" ").map((name) => import(address(`WEB_FOLDER/${name}`))),
  ]);
  let starting;
  // Says whether it started. After a failed fetch, the next call tries again.
  const startPlotly = async () => {
    starting ??= loaded("script", { src }).catch(() => {
      starting = null;
    });
    return Boolean(await starting);
  };
  setTimeout(startPlotly, PATIENCE_MS);
  return mounts(startPlotly);
}

// A browser does not fetch a failed module again, so only a reload helps.
function showFailure(host) {
  const button = Object.assign(document.createElement("button"), { onclick: () => location.reload() });
  button.append("Reload the page");
  const message = Object.assign(document.createElement("p"), { role: "alert", className: "pl-failure" });
  message.append("The player did not load. Check the connection. A reload keeps your work. ", button);
  host.replaceChildren(message);
}

export default function mount(component) {
  const host = component.parentElement.querySelector(".pl-host");
  const role = component.data?.role ?? "player";
  globalThis.mlPlayground ??= { version: "WEB_FOLDER", mounts: load() };
  if (globalThis.mlPlayground.version !== "WEB_FOLDER") location.reload(); // the server has been updated
  globalThis.mlPlayground.mounts.then(
    (mounts) => (host.isConnected || role === "tab") && component.data && mounts[role](host, component),
    () => (role === "player" || role === "wanted") && showFailure(host),
  );
  // Streamlit also calls this for a message that a newer one has overtaken, while the component stays.
  return () => setTimeout(() => host.isConnected || host.unmount?.());
}
