// The address bar and the Back button. A page has one history entry, whose address follows its changes.

import { recall, remember } from "./storage.js";

const MAX_PLACES = 100;
const EMBEDDING = /^embed(_options)?$/;

const here = () => location.pathname + location.search;

export class History {
  // `onTraversal` is called after Back or Forward.
  constructor(onTraversal) {
    this.traversals = 0;
    this.answered = true; // Python has shown the entry that the latest traversal led to
    this.places = new Map(recall("places")); // address -> the step at which its player was left
    this.shown = null; // the player on show, and its address
    this.current = here();
    const { type } = performance.getEntriesByType("navigation")[0];
    // A host that shows the app in a frame loads the frame anew when it is reloaded itself.
    const reloaded = type === "reload" || (window !== top && recall("address") === here());
    this.by = reloaded ? "reload" : type === "navigate" ? "link" : "history";
    this.returning = this.by !== "link";
    this.ownAddress();

    addEventListener("popstate", () => {
      if (here() === this.current) return; // only the anchor has changed
      Object.assign(this, { traversals: this.traversals + 1, answered: false, returning: true, by: "history" });
      this.current = here();
      setTimeout(onTraversal); // after Streamlit has asked for the entry's page
    });
    const onClick = ({ target }) => {
      if (target.closest?.("a")) Object.assign(this, { answered: true, returning: false });
    };
    addEventListener("click", onClick, true);
  }

  // Streamlit adds an entry for each change of the query, and when a slow answer arrives after Back, it
  // writes that answer's page over the entry. So it may add an entry only on going to another page.
  ownAddress() {
    const [push, replace] = [history.pushState.bind(history), history.replaceState.bind(history)];
    history.replaceState = () => {};
    history.pushState = (state, title, url) => {
      if (!this.answered || new URL(url, location.href).pathname === location.pathname) return;
      push(state, title, url);
      this.current = here();
    };
    this.replace = (url) => replace(null, "", url);
  }

  get slug() {
    return location.pathname.split("/").pop();
  }

  // Writes a picture's address. Gives the step at which to open it, if the visitor is coming back to it.
  show({ slug, query }, traversals, player) {
    if (traversals < this.traversals || slug !== this.slug) return undefined;
    const step = this.returning ? this.places.get(here()) : undefined;
    if (this.returning) this.leave();
    const embedding = [...new URLSearchParams(location.search)].filter(([name]) => EMBEDDING.test(name));
    const own = query.split("&").filter((pair) => !EMBEDDING.test(pair.split("=")[0]));
    const search = `?${[...own, ...embedding.map((pair) => new URLSearchParams([pair]))].join("&")}`;
    if (search !== location.search) {
      this.replace(search + location.hash);
      // Community Cloud shows the app in a frame, and copies this to the real address bar.
      if (window !== top) parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams: search }, "*");
    }
    Object.assign(this, { answered: true, returning: false, by: "reload", current: here() });
    this.shown = { player, address: here() };
    remember("address", here());
    return step;
  }

  leave() {
    const { player, address } = this.shown ?? {};
    this.shown = null;
    if (!player?.scene) return;
    this.places.delete(address);
    if (!player.transport.playing) this.places.set(address, player.transport.step);
    remember("places", [...this.places].slice(-MAX_PLACES));
  }
}
