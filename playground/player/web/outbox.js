// Events on their way to Python. Streamlit keeps only a widget's latest value, so every message repeats all
// that is not yet acknowledged: quick successive strokes are never lost, nor are those made while offline.

import { randomId } from "./storage.js";

export class Outbox {
  constructor({ client = randomId(), count = 0, pending = [] } = {}, onChange = () => {}) {
    Object.assign(this, { client, count, pending, onChange });
    this.visit = ""; // of the page on show, which events belong to
    this.stored = []; // ids of the items that Python need not send again
    this.deliver = null; // while there is a session to take them
  }

  // A control that is there before its page's player names the `visit`, and may `deliver` the events itself.
  send(event, visit = this.visit, deliver = this.deliver) {
    this.count += 1;
    this.pending.push({ ...event, id: this.count, visit });
    this.onChange();
    this.flush(deliver);
    return this.count;
  }

  flush(deliver = this.deliver) {
    // `turn` makes the same events a new value, which Streamlit passes on.
    deliver?.({ client: this.client, events: [...this.pending], stored: this.stored, turn: randomId() });
  }

  acknowledge([client, id]) {
    if (client === this.client) this.pending = this.pending.filter((event) => event.id > id);
  }

  holds(id) {
    return this.pending.some((event) => event.id === id);
  }

  toJSON() {
    return { client: this.client, count: this.count, pending: this.pending };
  }
}
