// Gestures on their way to Python. Streamlit keeps only a widget's latest value, so every message
// repeats all that is not yet acknowledged: quick successive strokes are never lost.

export class Outbox {
  constructor() {
    this.client = Math.random().toString(36).slice(2);
    this.pending = [];
    this.count = 0;
    this.deliver = null;
  }

  send(event) {
    this.count += 1;
    this.pending.push({ ...event, id: this.count });
    this.deliver?.({ client: this.client, events: [...this.pending] });
    return this.count;
  }

  acknowledge([client, id] = []) {
    if (client === this.client) this.pending = this.pending.filter((event) => event.id > id);
  }

  holds(id) {
    return this.pending.some((event) => event.id === id);
  }
}
