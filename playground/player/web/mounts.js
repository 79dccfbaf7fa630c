// What each use of the Streamlit component does with a message, by its role.

import { showActions, showSaveButton } from "./actions.js";
import { unframe } from "./decode.js";
import { showFilePicker } from "./files.js";
import { Player } from "./player.js";
import { Tab } from "./tab.js";

export function mounts(startPlotly) {
  const tab = new Tab();
  globalThis.mlPlayground.tab = tab; // for tests
  return {
    tab: (_, { data, setStateValue }) => tab.connect(data.session, (report) => setStateValue("report", report)),
    wanted: (_, { data }) => tab.answer(data),
    actions: (host, { data }) => showActions(host, data),
    save: (host, { data, setStateValue }) => showSaveButton(host, data, (request) => setStateValue("request", request)),
    files: (host, { data }) => showFilePicker(host, data, tab),
    player(host, { data, setStateValue }) {
      if (data === host.shown) return; // Streamlit repeats a message when it renders the page again
      const { header } = unframe(data);
      if (!tab.accepts(header.tab)) return;
      host.shown = data;
      host.player ??= new Player(host, startPlotly, tab.outbox);
      host.unmount = () => {
        if (tab.history.shown?.player === host.player) tab.history.leave();
        host.player?.destroy();
        host.player = null;
      };
      const step = tab.take(header.tab, host.player, (message) => setStateValue("outbox", message));
      host.player.receive(data, step);
    },
  };
}
