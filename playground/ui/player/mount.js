// Streamlit runs this inline for each message. It loads the player's modules once and hands the message on.

const PATIENCE_MS = 1500; // Plotly starts after the first picture, or after this long without one

const address = (path) => new URL(`component/${path}`, location.href).href;

const loaded = (tag, properties) =>
  new Promise((onload, onerror) =>
    document.head.append(Object.assign(document.createElement(tag), properties, { onload, onerror })),
  );

function library() {
  const src = address("PLOTLY_FOLDER/plotly.min.js");
  globalThis.mlPlayground ??= Promise.all([
    import(address("WEB_FOLDER/player.js")),
    import(address("WEB_FOLDER/actions.js")),
    loaded("link", { rel: "stylesheet", href: address("WEB_FOLDER/player.css") }),
    // Asking for all at once spares a round trip for each level of imports.
    ..."ALL_MODULES".split(" ").map((name) => import(address(`WEB_FOLDER/${name}`))),
  ]).then(([player, actions]) => {
    let starting;
    // Says whether it started. After a failed fetch, the next call tries again.
    const startPlotly = async () => {
      starting ??= loaded("script", { src }).catch(() => {
        starting = null;
      });
      return Boolean(await starting);
    };
    setTimeout(startPlotly, PATIENCE_MS);
    return { ...player, ...actions, startPlotly };
  });
  return globalThis.mlPlayground;
}

export default function mount({ data, parentElement, setStateValue }) {
  const host = parentElement.querySelector(".pl-host");
  library().then(({ Player, showActions, startPlotly }) => {
    if (!host.isConnected || !data) return;
    host.classList.toggle("pl-actions", Boolean(data.buttons));
    if (data.buttons) return showActions(host, data);
    host.player ??= new Player(host, startPlotly);
    host.player.outbox.deliver = (message) => setStateValue("outbox", message);
    host.player.receive(data);
  });
  return () => {
    host.player?.destroy();
    host.player = null;
  };
}
