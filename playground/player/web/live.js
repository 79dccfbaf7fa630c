// While something is dragged, asks Python for the picture that letting go would give. ui/previews.py answers.
// One request is on its way at a time, and the newest position replaces any that waits.

import { unframe } from "./decode.js";

const PATIENCE_MS = 10e3; // after this, a request counts as lost

export class Live {
  constructor(outbox) {
    Object.assign(this, { outbox, turn: 0, dragged: null, asked: null, waiting: false });
  }

  // For each of Python's own pictures. It replaces any preview, so a drag that goes on asks again.
  attach(player, { secret }) {
    if (secret !== this.secret) this.connect(secret);
    Object.assign(this, { player, waiting: false, asked: null, turn: this.turn + 1 });
    this.ask();
  }

  connect(secret) {
    this.socket?.close();
    const address = new URL("live-updates", location.href.replace(/^http/, "ws"));
    const socket = secret ? new WebSocket(address) : null;
    Object.assign(this, { secret, socket });
    if (!socket) return;
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) => this.receive(new Uint8Array(data));
    socket.onopen = () => {
      socket.onclose = () => socket === this.socket && Object.assign(this, { secret: null, waiting: false });
    };
  }

  // `event` is what letting go now would send.
  follow(event) {
    this.dragged = JSON.stringify(event);
    this.ask();
  }

  // Gives the event's number in the outbox. A preview that is still on its way may be shown meanwhile.
  release(event, ...route) {
    const slow = this.waiting && performance.now() - this.since > 200;
    if (slow && this.open) this.socket.send(this.secret); // this cancels it
    this.dragged = null;
    return this.outbox.send(event, ...route);
  }

  get open() {
    return this.socket?.readyState === WebSocket.OPEN;
  }

  // A preview starts from Python's present state, so it waits until earlier events have been applied.
  ask() {
    const busy = this.waiting && performance.now() - this.since < PATIENCE_MS;
    if (busy || !this.dragged || this.dragged === this.asked || this.outbox.pending.length) return;
    if (!this.outbox.deliver) return; // there is no connection
    Object.assign(this, { turn: this.turn + 1, asked: this.dragged, waiting: true, since: performance.now() });
    const request = JSON.stringify({ ...JSON.parse(this.dragged), visit: this.outbox.visit, turn: this.turn });
    if (this.open) this.socket.send(`${this.secret} ${request}`);
    else this.askThroughRerun?.(request);
  }

  receive(bytes) {
    const { header, body } = unframe(bytes);
    if (header.turn !== this.turn) return;
    this.waiting = false;
    this.ask(); // Python works on the next while this one is painted
    if (header.run) this.player.preview(header.run, body);
  }
}
