// Streamlit runs this inline for each message. It loads the player's modules once and hands the message on.

const address = (path) => new URL(`component/${path}`, location.href).href;

const loaded = (tag, properties) =>
  new Promise((onload, onerror) =>
    document.head.append(Object.assign(document.createElement(tag), properties, { onload, onerror })),
  );

function library() {
  globalThis.mlPlayground ??= Promise.all([
    import(address("WEB_FOLDER/player.js")),
    import(address("WEB_FOLDER/actions.js")),
    loaded("script", { src: address("PLOTLY_FOLDER/plotly.min.js") }),
    loaded("link", { rel: "stylesheet", href: address("WEB_FOLDER/player.css") }),
  ]).then(([player, actions]) => ({ ...player, ...actions }));
  return globalThis.mlPlayground;
}

export default function mount({ data, parentElement, setStateValue }) {
  const host = parentElement.querySelector(".pl-host");
  library().then(({ Player, showActions }) => {
    if (!host.isConnected || !data) return;
    host.classList.toggle("pl-actions", Boolean(data.buttons));
    if (data.buttons) return showActions(host, data);
    host.player ??= new Player(host);
    host.player.outbox.deliver = (message) => setStateValue("outbox", message);
    host.player.receive(data);
  });
  return () => {
    host.player?.destroy();
    host.player = null;
  };
}
