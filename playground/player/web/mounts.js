// What each use of the Streamlit component does with a message, by its role.

import { showActions, showSaveButton } from "./actions.js";
import { fromBase64, unframe } from "./decode.js";
import { showFilePicker } from "./files.js";
import { manageFocus } from "./focus.js";
import { Live } from "./live.js";
import { Player } from "./player.js";
import { Slider, Sliders } from "./slider.js";
import { Tab } from "./tab.js";

export function mounts(startPlotly) {
  const tab = new Tab();
  globalThis.mlPlayground.tab = tab; // for tests
  manageFocus();
  const live = new Live(tab.outbox);
  const sliders = new Sliders(live);
  return {
    tab: (_, { data, setStateValue }) => tab.connect(data.session, (report) => setStateValue("report", report)),
    wanted: (_, { data }) => tab.answer(data),
    actions: (host, { data }) => showActions(host, data),
    save: (host, { data, setStateValue }) => showSaveButton(host, data, (request) => setStateValue("request", request)),
    files: (host, { data }) => showFilePicker(host, data, tab),
    preview(_, { data, setStateValue }) {
      live.askThroughRerun = (request) => setStateValue("request", request);
      if (data.answer) live.receive(fromBase64(data.answer));
    },
    slider(host, { data: { json }, setStateValue }) {
      const data = JSON.parse(json);
      if (host.slider?.key !== data.key) {
        host.slider?.destroy();
        host.slider = new Slider(sliders, data.key);
        host.append(host.slider.node);
      }
      host.slider.route = () => tab.routeFrom(data.visit, (message) => setStateValue("outbox", message));
      host.unmount = () => host.slider.destroy();
      // A repeated message may be older than the last picture's.
      if (json !== host.slider.message) sliders.update([data]);
      host.slider.message = json;
    },
    player(host, { data, setStateValue }) {
      if (data === host.shown) return; // Streamlit repeats a message when it renders the page again
      const { header } = unframe(data);
      if (!tab.accepts(header.tab)) return;
      host.shown = data;
      host.player ??= new Player(host, startPlotly, tab.outbox, sliders);
      host.unmount = () => {
        if (tab.history.shown?.player === host.player) tab.history.leave();
        host.player?.destroy();
        host.player = null;
      };
      const step = tab.take(header.tab, host.player, (message) => setStateValue("outbox", message));
      host.player.sliderPanel.show(header.sliders);
      host.player.receive(data, step);
      live.attach(host.player, header.live);
    },
  };
}
