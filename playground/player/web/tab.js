// The tab owns what the visitor made, and gives it to any session that lacks it. ui/state/tab.py is the other side.

import { fromBase64 } from "./decode.js";
import { element, setText } from "./dom.js";
import { History } from "./history.js";
import { Outbox } from "./outbox.js";
import { ItemStorage, randomId, recall, remember } from "./storage.js";

const CONFIRM_AT_ONCE = 20e3; // characters; smaller items are confirmed with the next event
const SILENCE_MS = 3000;
const MAX_REMINDERS = 5;
const CONNECTION = "data-test-connection-state";
const OFFLINE = "There is no connection to the server. Your work is safe in this tab.";
const UNSTORED = "This browser does not let the app store your data, so a reload would lose it.";

const base64 = (blob) =>
  new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onerror: reject });
    reader.onload = () => resolve(reader.result.slice(reader.result.indexOf(",") + 1));
    reader.readAsDataURL(blob);
  });

export class Tab {
  constructor() {
    this.state = recall("state");
    this.session = null; // the one that is connected
    this.synced = null; // the one that is known to have this tab's state
    this.online = true;
    this.silences = 0;
    this.items = new ItemStorage(() => this.warn(UNSTORED));
    this.outbox = new Outbox(recall("outbox"), () => remember("outbox", this.outbox));
    this.history = new History(() => this.report());
    this.status = document.body.appendChild(element("div", { class: "pl-status", role: "status" }));

    const app = document.querySelector(`[${CONNECTION}]`);
    const watcher = new MutationObserver(() => this.setOnline(app.getAttribute(CONNECTION) === "CONNECTED"));
    watcher.observe(app, { attributeFilter: [CONNECTION] });
    setInterval(() => this.remind(app.dataset.testScriptState === "notRunning"), SILENCE_MS);
    addEventListener("pagehide", () => this.history.leave());
    // The browser has kept this page while a later one in the same tab changed the stored state.
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  }

  // Has Python answered everything?
  get settled() {
    return this.session === this.synced && !this.recovering && this.history.answered && !this.outbox.pending.length;
  }

  connect(session, send) {
    this.send = send;
    if (session === this.session) return;
    const known = !this.state || session === this.synced;
    const first = !this.session && known && !this.history.traversals && !this.turn;
    this.session = session;
    if (!first) this.report(); // a new tab has nothing to tell
  }

  setOnline(online) {
    if (online === this.online) return;
    Object.assign(this, { online, recovering: true });
    this.outbox.deliver = null;
    this.say(online ? "" : OFFLINE);
    if (online) this.report(); // Streamlit does not always rerun, and the session may be a new one
  }

  // Streamlit drops a request without a word if it is merged with one for a fragment that no longer exists.
  remind(idle) {
    const unanswered = idle && this.online && !this.settled && document.querySelector(".st-key-run");
    this.silences = unanswered ? this.silences + 1 : 0;
    if (this.silences < 2 || this.silences >= 2 + MAX_REMINDERS) return;
    this.recovering = true;
    this.report();
  }

  // Each report makes Python run the whole page again.
  report(pieces = []) {
    if (!this.online || !this.send) return;
    const { slug, by, traversals, answered } = this.history;
    const state = this.session === this.synced ? null : (this.state ?? null);
    const place = { slug, query: location.search.slice(1), by, traversals, traversing: !answered };
    this.send({ session: this.session, state, pieces, ...place, turn: randomId() });
  }

  async answer({ wanted, max_bytes, turn }) {
    if (turn === this.turn) return;
    Object.assign(this, { turn, recovering: true });
    const pieces = [];
    let room = max_bytes;
    for (const [id, offset] of wanted) {
      if (room <= 0) break;
      const blob = await this.items.get(id);
      const content = blob && (await base64(blob.slice(offset, offset + room)).catch(() => null));
      pieces.push({ id, offset, content, size: content === null ? null : blob.size });
      if (content === null) continue;
      room -= blob.size - offset;
      if (wanted.length > 1) this.say(`Sending your files: ${wanted.length} left`);
      else if (offset) this.say(`Sending your data: ${Math.round((100 * offset) / blob.size)}%`);
    }
    if (wanted.length && turn === this.turn) this.report(pieces);
  }

  // A session's picture is not shown until the session has this tab's state.
  accepts({ session, restored }) {
    return session === this.synced || restored || !this.state;
  }

  // The further arguments of `Outbox.send`, for a control whose page may still be waiting for its first picture.
  routeFrom(visit, deliver) {
    if (visit === this.outbox.visit) return [];
    const ready = this.online && !this.recovering && (this.session === this.synced || !this.state);
    return [visit, ready ? deliver : null];
  }

  // Stores what came with a picture. Gives the step at which to open it, if any.
  take({ session, state, items, address, traversals, visit }, player, deliver) {
    const resend = this.recovering || session !== this.synced || visit !== this.outbox.visit;
    const recovered = this.recovering || (this.state && session !== this.synced);
    if (this.state && state.generation !== this.state.generation) this.items.clear();
    Object.assign(this, { state, synced: session, recovering: !this.online });
    const fresh = Object.entries(items).filter(([id]) => !this.outbox.stored.includes(id));
    for (const [id, text] of fresh) this.items.put(id, fromBase64(text));
    if (!remember("state", state) && state.library.made.length) this.warn(UNSTORED);
    const step = this.history.show(address, traversals, player);

    this.outbox.acknowledge(state.acknowledged);
    Object.assign(this.outbox, { visit, stored: Object.keys(items), deliver: this.online ? deliver : null });
    this.outbox.onChange();
    if (this.online) this.say("");
    const large = fresh.length && Object.values(items).join("").length > CONFIRM_AT_ONCE;
    if (large || (resend && this.outbox.pending.length)) this.outbox.flush();
    // This clears the last piece from Streamlit's state, and delivers any control that was moved meanwhile.
    if (recovered) this.report();
    return step;
  }

  // `files` go to Python when it asks for them. With `keep`, they last as long as the tab.
  async offer(target, files, keep) {
    const named = [];
    for (const file of files) {
      const id = randomId();
      if (keep) this.items.put(id, await file.arrayBuffer());
      else this.items.hold(id, file);
      named.push({ id, name: file.name });
    }
    this.outbox.send({ type: "files", target, files: named });
  }

  warn(warning) {
    if (this.warned) return;
    this.warned = true;
    const note = document.body.appendChild(element("div", { class: "pl-status", role: "alert" }, warning));
    setTimeout(() => note.remove(), 10e3);
  }

  say(text) {
    setText(this.status, text);
  }
}
