// While something is dragged, asks Python for the picture that letting go would give. ui/previews.py answers.
// One request is on its way at a time, and the newest position replaces any that waits. While none waits,
// a slider's next stops are fetched ahead.

import { unframe } from "./decode.js";

const PATIENCE_MS = 10e3; // after this, a request counts as lost
const QUICK_MS = 150; // a slower preview is not fetched ahead, since it could hold up the one that is needed
const MAX_KEPT = 12;

export class Live {
  constructor(outbox) {
    Object.assign(this, { outbox, turn: 0, dragged: null, asked: null, waiting: false, ahead: [] });
    this.kept = new Map(); // the answers of this drag, by event
  }

  // For each of Python's own pictures. It replaces any preview, so a drag that goes on asks again.
  attach(player, { secret }) {
    if (secret !== this.secret) this.connect(secret);
    Object.assign(this, { player, waiting: false, asked: null, turn: this.turn + 1 });
    this.kept.clear();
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

  // `event` is what letting go now would send, and `ahead` are those likely to come next.
  follow(event, ahead = []) {
    this.dragged = JSON.stringify(event);
    this.expect(ahead);
    this.show(this.kept.get(this.dragged));
  }

  expect(events) {
    this.ahead = events.map((event) => JSON.stringify(event));
    this.ask();
  }

  // Gives the event's number in the outbox. A preview that is still on its way may be shown meanwhile.
  release(event, ...route) {
    const slow = this.waiting && performance.now() - this.since > 200;
    if (slow && this.open) this.socket.send(this.secret); // this cancels it
    this.guessed ||= this.kept.has(this.dragged); // the last position is on show, so an earlier one is not wanted
    Object.assign(this, { dragged: null, ahead: [] });
    this.kept.clear();
    return this.outbox.send(event, ...route);
  }

  get open() {
    return this.socket?.readyState === WebSocket.OPEN;
  }

  // A preview starts from Python's present state, so it waits until earlier events have been applied.
  ask() {
    const busy = this.waiting && performance.now() - this.since < PATIENCE_MS;
    if (busy || !this.player || this.outbox.pending.length || !this.outbox.deliver) return;
    const likely = this.open && !this.slow ? this.ahead : [];
    const asked = [this.dragged, ...likely].find((event) => event && !this.kept.has(event));
    if (!asked) return;
    const guessed = asked !== this.dragged;
    Object.assign(this, { turn: this.turn + 1, asked, guessed, waiting: true, since: performance.now() });
    const { playing, step, last } = this.player.transport;
    const place = { visit: this.outbox.visit, turn: this.turn, step: playing ? null : step === last ? -1 : step };
    const request = JSON.stringify({ ...JSON.parse(asked), ...place });
    if (this.open) this.socket.send(`${this.secret} ${request}`);
    else this.askThroughRerun?.(request);
  }

  receive(bytes) {
    const { header, body } = unframe(bytes);
    if (header.turn !== this.turn || !this.waiting) return;
    const answer = { run: header.run, body };
    // An answer for a position already passed is still newer than what is shown, unless that came from `kept`.
    const wanted = this.asked === this.dragged || !(this.guessed || this.kept.has(this.dragged));
    this.kept.set(this.asked, answer);
    if (this.kept.size > MAX_KEPT) this.kept.delete(this.kept.keys().next().value);
    Object.assign(this, { waiting: false, slow: performance.now() - this.since > QUICK_MS });
    this.ask(); // Python works on the next while this one is painted
    if (wanted) this.show(answer);
  }

  show(answer) {
    if (answer?.run) this.player.preview(answer.run, answer.body);
  }
}
