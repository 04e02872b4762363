// The dungeon as it stands: a map, its flags, the paint on it and its ends, kept drawn.

import { drawFrame } from "./drawing.js";
import { Engine } from "./engine.js";
import { causeOf, counted, darkness, input, notesText, part, say, timeText } from "./page.js";

/** @typedef {{source: MapSource, flags: string[], strokes: Stroke[], ends: Ends}} Layout */

export class Scene {
  constructor() {
    this.engine = new Engine();
    /** @type {Layout | null} */
    this.layout = null;
    /** @type {Frame | null} */
    this.frame = null;
    /** @type {Stroke[]} */
    this.unsent = [];
    this.notes = "";
    this.fault = "";
    /** When the oldest change that is not yet drawn was made. */
    this.changedAt = Infinity;
    this.isDrawing = false;
    this.drawn = Promise.resolve();
    this.opening = 0;
    /** @type {Promise<unknown>} */
    this.opened = Promise.resolve();
  }

  /** The shape, and the ends as they will be drawn. Null while another map is on its way. */
  map() {
    if (!this.frame || !this.layout || this.opening > 0) return null;
    const { start, goal } = this.layout.ends;
    return { ...this.frame, start: start || this.frame.start, goal: goal || this.frame.goal };
  }

  /**
   * If it cannot be read, this throws and the scene stays as it was.
   * @param {Layout} layout
   */
  async open(layout) {
    ++this.opening;
    part("dungeon").setAttribute("aria-busy", "true");
    part("facts").textContent = "Working…";
    try {
      const strokes = this.unsent.splice(0);
      // Paint that has not been sent belongs to the old map, which may yet stay.
      if (strokes.length > 0) this.engine.ask("paint", strokes);
      const reply = this.engine.ask("open", layout.source, layout.flags, layout.strokes);
      this.opened = reply;
      const { rows, cols, notes } = await reply;
      /** @param {Cell | null} end */
      const kept = (end) => (end && end[0] < rows && end[1] < cols ? end : null);
      this.layout = { ...layout, ends: { start: kept(layout.ends.start), goal: kept(layout.ends.goal) } };
      this.notes = notesText(notes);
      this.fault = "";
      this.frame = null;
      return { rows, cols };
    } finally {
      --this.opening;
      await this.redraw();
      if (this.opening === 0) part("dungeon").removeAttribute("aria-busy");
    }
  }

  /** Waits until all that has been asked for is drawn. */
  async idle() {
    while (this.opening > 0 || this.isDrawing) await Promise.allSettled([this.opened, this.drawn]);
  }

  /** @type {import("./board.js").Listener["move"]} */
  move(end, cell, since) {
    if (!this.layout || !this.map() || String(this.layout.ends[end]) === String(cell)) return;
    this.layout.ends[end] = cell;
    this.redraw(since);
  }

  /** @type {import("./board.js").Listener["paint"]} */
  paint(stroke, isNew, since) {
    if (!this.layout || !this.map()) return;
    const { strokes } = this.layout;
    const last = strokes[strokes.length - 1];
    if (isNew || !last) strokes.push({ ...stroke, corners: [...stroke.corners] });
    else for (const corner of stroke.corners) last.corners.push(corner);
    this.unsent.push(stroke);
    this.redraw(since);
  }

  /**
   * One frame is asked for at a time, so a quick pointer skips frames and never queues them.
   * @param {number} [since]
   */
  redraw(since = performance.now()) {
    this.changedAt = Math.min(this.changedAt, since);
    if (!this.isDrawing) this.drawn = this.drawChanges();
    return this.drawn;
  }

  async drawChanges() {
    this.isDrawing = true;
    while (this.layout && this.opening === 0 && this.changedAt < Infinity) {
      const since = this.changedAt;
      this.changedAt = Infinity;
      const look = { isDark: darkness.matches, showsField: input("show-field").checked };
      try {
        this.show(await this.engine.ask("frame", this.unsent.splice(0), this.layout.ends, look), since);
      } catch (error) {
        part("total").textContent = "–";
        say("dungeon-message", causeOf(error), "error");
      }
    }
    this.isDrawing = false;
  }

  /**
   * @param {Frame} frame
   * @param {number} since
   */
  show(frame, since) {
    this.frame = frame;
    drawFrame(frame);
    const total = frame.total || "No route";
    if (part("total").textContent !== total) part("total").textContent = total;
    part("total").classList.toggle("long", total.length > 12);
    const trouble = this.fault || frame.reason;
    say("dungeon-message", trouble || this.notes, trouble ? "error" : "");
    const ms = performance.now() - since;
    const cells = frame.route.length / 2;
    const length = frame.reason ? "" : `${frame.isOfLines ? counted(cells - 1, "line") : counted(cells, "room")} · `;
    part("facts").textContent = `${length}${frame.rows} × ${frame.cols} · redrawn in ${timeText(ms)}`;
    part("board").dispatchEvent(new CustomEvent("drawn", { detail: ms }));
  }
}
