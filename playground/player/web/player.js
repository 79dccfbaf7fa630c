// The player: shows a scene from Python one step at a time. It knows panels and gestures, never a topic.

import { Arrangement } from "./arrangement.js";
import { Captions } from "./captions.js";
import { CodePanel } from "./code.js";
import { decodeScene, unframe } from "./decode.js";
import { Detail } from "./detail.js";
import { div, element, setText } from "./dom.js";
import { Inspector } from "./inspector.js";
import { showKeyList } from "./key_list.js";
import { Outbox } from "./outbox.js";
import { Plot } from "./plot.js";
import { PointDrag } from "./point_drag.js";
import { Predictions } from "./prediction.js";
import { Sketch } from "./sketch.js";
import { SliderPanel } from "./slider.js";
import { Sweep } from "./sweep.js";
import { TablePanel } from "./table.js";
import { Terms } from "./terms.js";
import { readTheme } from "./theme.js";
import { Transport } from "./transport.js";

const PRESENTING_ZOOM = 1.5;
const RETRY_MS = 2000;
const OWNS_KEYBOARD =
  "input, select, textarea, dialog, .pl-handle, [contenteditable], [role=slider], [role=dialog], [role=radio], [role=radiogroup], [role=grid], [role=menu], [role=listbox]";

const IGNORES_LETTERS = "[role=slider], .pl-handle";

const wordsOf = ({ lesson, introduction, glossary }) => JSON.stringify([lesson, introduction, glossary]);
const gestureOf = ({ name, x, y, index }) => ({ type: "gesture", name, x, y, item: index });

export class Player {
  // The offline file has no `sliders`, and nothing to drag.
  constructor(host, startPlotly, outbox = new Outbox(), sliders = null) {
    Object.assign(this, { startPlotly, panels: [], drag: null, hover: null, loading: Promise.resolve(), frame: 0 });
    this.outbox = outbox;
    this.transport = new Transport(this);
    this.terms = new Terms(this);
    this.captions = new Captions(this.terms);
    this.code = new CodePanel(this);
    this.sketch = new Sketch(this);
    this.predictions = new Predictions(this);
    this.hiddenKeys = new Map();
    this.arrangement = new Arrangement(this);
    this.detail = new Detail(this);
    this.banner = div("pl-banner");
    this.stage = div("pl-stage");
    this.notes = element("div", { class: "pl-notes", "data-testid": "notes" });
    const parts = [
      this.banner,
      this.captions.introduction,
      this.captions.lessonCard,
      this.arrangement.node,
      div("pl-body", this.stage, this.code.node),
      this.notes,
      this.predictions.node,
      this.captions.node,
      this.transport.node,
      this.terms.node,
    ];
    this.root = element(
      "div",
      { class: "player", "data-testid": "player", role: "group", "aria-label": "Player", tabindex: -1 },
      ...parts,
    );
    this.root.player = this;
    if (sliders) {
      this.live = sliders.live;
      this.sliderPanel = new SliderPanel(sliders);
      this.notes.before(this.sliderPanel.node);
      this.pointDrag = new PointDrag(this, this.live);
    }
    host.append(this.root);

    this.closing = new AbortController();
    this.sweep = new Sweep(this);
    this.inspector = new Inspector(this);
    this.terms.listen();
    const { signal } = this.closing;
    document.addEventListener("keydown", (event) => this.onKey(event), { signal });
    document.addEventListener("fullscreenchange", () => this.setPresenting(document.fullscreenElement === this.root), {
      signal,
    });
    // The text colour has a short transition, whose end is the only sign that the theme has changed.
    this.root.addEventListener("transitionend", (event) => event.target === this.root && this.restyle());
    document.fonts.addEventListener("loadingdone", () => this.repaint(), { signal });
    this.resizing = new ResizeObserver(() => this.scene && this.refit());
  }

  // Messages are handled in order, and one that a newer one has overtaken is skipped.
  // A `step` takes the place of the message's cue.
  receive(bytes, step) {
    if (step !== undefined) this.returnTo = { step };
    const { header, body } = unframe(bytes);
    this.latestPage = header;
    return this.enqueue(header, body);
  }

  // Another run on the same page, while something is dragged.
  preview(run, body) {
    return this.enqueue({ ...this.latestPage, run }, body);
  }

  enqueue(page, body) {
    this.latest = page;
    const load = () => this.latest === page && !this.closing.signal.aborted && this.load(page, body);
    this.loading = this.loading.then(load).catch(reportError);
    return this.loading;
  }

  async load(page, body) {
    const fresh = page.run !== this.page?.run;
    const scene = fresh ? await decodeScene(body) : this.scene;
    if (this.closing.signal.aborted || !this.root.isConnected) return; // the visitor has left the page
    const cue = this.returnTo ?? (page.cue.id === this.page?.cue.id ? null : page.cue);
    this.returnTo = null;
    const reworded = wordsOf(page) !== wordsOf(this.page ?? {});
    // With no Python to answer, nothing may look draggable.
    if (page.offline) for (const panel of scene.panels) Object.assign(panel, { handles: [], click: "" });
    Object.assign(this, { page, scene });
    if (this.drag?.sent && !this.outbox.holds(this.drag.sent)) this.drag = null;
    setText(this.banner, page.title);
    this.say();
    this.terms.load(page.glossary);
    if (fresh || reworded) this.captions.show(scene, page);
    if (fresh || cue) this.transport.load(scene, cue);
    this.theme ??= readTheme(this.root, scene.palette, 1);
    const rearranged = this.arrangement.receive(page) || fresh;
    if (rearranged) this.arrange();
    this.offerDrawing();
    this.sweep.show(page.sweep);
    await this.detail.show(page, fresh);
    await this.refit(rearranged);
    if (globalThis.Plotly) this.root.dataset.run = page.run;
    else this.charting ??= this.addAxes().catch(reportError);
  }

  // Starting Plotly occupies the browser for most of a second, so a visit's first picture goes up before it.
  async addAxes() {
    this.transport.held = true;
    await new Promise((shown) => requestAnimationFrame(() => setTimeout(shown)));
    while (!(await this.startPlotly())) {
      this.transport.held = false;
      this.say("The axes have not loaded. Check your connection.");
      await new Promise((again) => setTimeout(again, RETRY_MS));
      if (this.closing.signal.aborted) return;
    }
    this.transport.held = false;
    if (this.closing.signal.aborted) return;
    this.say();
    await this.paint();
    this.root.dataset.run = this.page.run;
  }

  say(...warnings) {
    setText(this.notes, [...warnings, ...this.page.notes].join(" "));
  }

  arrange() {
    const { panels, layout, main_share } = this.scene;
    const kinds = panels.map((panel) => (panel.kind === "Panel" ? Plot : TablePanel));
    const kept = this.panels.findIndex((panel, i) => panel.constructor !== kinds[i]);
    for (const panel of this.panels.splice(kept < 0 ? Infinity : kept)) {
      this.resizing.unobserve(panel.area ?? panel.node);
      panel.destroy();
    }
    for (const Kind of kinds.slice(this.panels.length)) {
      const panel = new Kind(this);
      this.panels.push(panel);
      this.stage.append(panel.node);
      this.resizing.observe(panel.area ?? panel.node);
    }
    this.stage.style.setProperty("--main", `${100 * main_share}%`);
    const rows = panels.length <= 3 ? 1 : Math.max(2, Math.round(Math.sqrt(panels.length / 1.9)));
    this.stage.style.setProperty("--columns", Math.ceil(panels.length / rows));
    this.hover = null;
    for (const [i, panel] of panels.entries())
      this.panels[i].show(panel, this.theme, layout === "pair" && i < 2 ? 0 : i);
    this.arrangement.arrange();
    this.predictions.show();
    this.code.show(this.scene);
  }

  // The ids of the legend's entries that are switched off in a group of panels.
  hiddenIn(group) {
    if (!this.hiddenKeys.has(group)) this.hiddenKeys.set(group, new Set());
    return this.hiddenKeys.get(group);
  }

  offerDrawing() {
    const plot = this.panels.find(({ panel }) => panel.drawable);
    this.sketch.show(plot, (plot && this.page.pen) || null, this.theme);
  }

  restyle() {
    if (!this.scene) return;
    this.theme = readTheme(this.root, this.scene.palette, this.presenting ? PRESENTING_ZOOM : 1);
    this.arrange();
    this.offerDrawing();
    this.refit(true);
  }

  refit(always = false) {
    const sizes = () => String(this.panels.map((panel) => panel.size));
    const before = sizes();
    this.captions.paint(this.transport.step, this.transport.playing);
    this.predictions.paint(this.transport.step);
    for (const panel of this.panels) panel.measure();
    if (before !== sizes()) this.code.scrollToMarks();
    return always || before !== sizes() ? this.paint() : this.repaint();
  }

  repaint() {
    this.frame ||= requestAnimationFrame(() => this.scene && this.paint());
  }

  paint() {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    const { step, position, last, playing } = this.transport;
    // Tables go last: text on a canvas or an axis makes the browser lay out whatever has changed so far.
    const shown = this.panels.filter(({ node }) => !node.hidden);
    const panels = shown.toSorted((a, b) => (a instanceof TablePanel) - (b instanceof TablePanel));
    const charts = panels.map((panel) => panel.paint({ step, position, drag: this.drag, hover: this.hover }));
    this.captions.paint(step, playing);
    this.predictions.paint(step);
    this.terms.paint();
    this.inspector.paint();
    this.code.paint(step);
    this.transport.paint();
    this.sweep.onPaint();
    this.detail.onPaint();
    Object.assign(this.root.dataset, { step, steps: last + 1 });
    return Promise.all(charts);
  }

  // Loading the address would start a new session, so Python switches pages.
  follow(event, href) {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.outbox.send({ type: "follow", href });
  }

  highlight(link) {
    if (String(link) === String(this.hover)) return;
    this.hover = link;
    this.repaint();
  }

  dragTo(drag) {
    this.drag = drag;
    this.live.follow(gestureOf(drag));
    this.repaint();
  }

  // The dragged picture stays up until Python answers with the exact one.
  release() {
    if (!this.drag || this.drag.sent) return;
    this.drag.sent = this.live.release(gestureOf(this.drag));
  }

  // Where the browser refuses full screen (an iPhone, a strict iframe), the player fills the window.
  togglePresenting() {
    if (document.fullscreenElement) document.exitFullscreen();
    else if (document.fullscreenEnabled && !this.presenting) this.root.requestFullscreen();
    else this.setPresenting(!this.presenting);
  }

  setPresenting(presenting) {
    this.presenting = presenting;
    this.root.classList.toggle("pl-presenting", presenting);
    this.root.focus({ preventScroll: true });
    this.terms.explain(null);
    this.restyle();
  }

  onKey(event) {
    const { target, key } = event;
    if (!this.scene || event.defaultPrevented) return;
    const letter = /^[fgp?]$/i.test(key);
    const typing = target !== this.transport.scrubber && target.closest(OWNS_KEYBOARD);
    if (key === "Escape" && this.presenting && !document.fullscreenElement) this.setPresenting(false);
    else if (typing && !(this.presenting && key.startsWith("Page")) && !(letter && target.matches(IGNORES_LETTERS)))
      return;
    else if ((event.ctrlKey || event.metaKey) && key.toLowerCase() === "z" && this.page.pen)
      this.outbox.send({ type: event.shiftKey ? "redo" : "undo" });
    else if (event.ctrlKey || event.metaKey || event.altKey) return;
    else if (key === "Escape") for (const part of [this.inspector, this.terms]) part.onKey(event);
    else if (key.toLowerCase() === "p") this.inspector.onKey(event);
    else if (key.toLowerCase() === "g") this.terms.onKey(event);
    else if (key.toLowerCase() === "f") this.togglePresenting();
    else if (key === "?") showKeyList(this.root);
    // Space presses a button reached by Tab; after a click on one, it is for playing.
    else if (key !== " " || !target.matches("button, summary") || target.matches(".pl-transport button:hover"))
      this.transport.onKey(event, this.presenting);
  }

  destroy() {
    this.closing.abort();
    this.resizing.disconnect();
    this.transport.stop();
    cancelAnimationFrame(this.frame);
    for (const panel of this.panels) panel.destroy();
    this.sliderPanel?.destroy();
    this.root.remove();
  }
}
