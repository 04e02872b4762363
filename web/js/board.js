// Turns the pointer and the keys on the board into moved ends and strokes of paint.

import { input, part } from "./page.js";

/**
 * @typedef {object} Listener
 * @property {() => Pick<Frame, "rows" | "cols" | "start" | "goal"> | null} map
 * @property {(end: "start" | "goal", cell: Cell, since: number) => void} move
 * @property {(stroke: Stroke, isNew: boolean, since: number) => void} paint
 */

/** @type {Record<string, Cell | undefined>} */
const arrows = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

const moveHint = "Drag S and E, or click a cell to bring the nearer one. " +
  "With the keyboard, Tab to an end and use the arrows; Shift goes farther.";
const paintHint = "Draw on the map. With the keyboard, the arrows move the brush, and Space puts it down or lifts it.";

const chosenTool = () => /** @type {HTMLInputElement} */ (document.querySelector("[name=tool]:checked")).value;

/**
 * The cells after `from` as far as `to`, each sharing a side with the last, so that a wall holds.
 * @param {Cell} from
 * @param {Cell} to
 */
function cellsBetween(from, to) {
  const [down, across] = [to[0] - from[0], to[1] - from[1]];
  /** @type {Cell[]} */
  const cells = [];
  for (let rows = 0, cols = 0; rows < Math.abs(down) || cols < Math.abs(across);) {
    if ((rows + 0.5) * Math.abs(across) < (cols + 0.5) * Math.abs(down)) ++rows;
    else ++cols;
    cells.push([from[0] + Math.sign(down) * rows, from[1] + Math.sign(across) * cols]);
  }
  return cells;
}

export class Board {
  /** @param {Listener} listener */
  constructor(listener) {
    this.listener = listener;
    this.element = part("board");
    /** @type {Cell} */
    this.cursor = [0, 0];
    /** @type {"start" | "goal" | "brush" | null} */
    this.held = null;
    this.isTap = false;
    this.element.onpointerdown = (event) => this.press(event);
    // A plain move is held back until the next frame, when it is too late to search for that one.
    const moves = "onpointerrawupdate" in this.element ? "pointerrawupdate" : "pointermove";
    this.element.addEventListener(moves, (event) => this.drag(/** @type {PointerEvent} */ (event)));
    this.element.onpointerup = (event) => this.lift(event);
    this.element.onpointercancel = this.element.onblur = () => (this.held = null);
    this.element.onkeydown = (event) => this.type(event);
    for (const control of document.querySelectorAll("[name=tool], #danger, #brush")) {
      control.addEventListener("input", () => this.showTool());
    }
    this.showTool();
  }

  showTool() {
    const paints = chosenTool() !== "move";
    this.element.classList.toggle("painting", paints);
    this.element.tabIndex = paints ? 0 : -1;
    part("brush-bar").hidden = !paints;
    part("danger-setting").hidden = chosenTool() !== "danger";
    part("board-hint").textContent = paints ? paintHint : moveHint;
    for (const id of ["danger", "brush"]) part(`${id}-shown`).textContent = input(id).value;
    this.placeCursor(this.cursor);
  }

  /** @param {number} side The longer one of a new map. */
  suitBrushTo(side) {
    input("brush").valueAsNumber = Math.ceil(side / 64);
    this.showTool();
  }

  /**
   * @param {number} row
   * @param {number} col
   * @returns {Cell}
   */
  onGrid(row, col) {
    const { rows, cols } = this.listener.map() || { rows: 1, cols: 1 };
    return [Math.min(Math.max(Math.floor(row), 0), rows - 1), Math.min(Math.max(Math.floor(col), 0), cols - 1)];
  }

  /** @param {PointerEvent} event */
  cellAt(event) {
    const { rows, cols } = this.listener.map() || { rows: 1, cols: 1 };
    const box = this.element.getBoundingClientRect();
    return this.onGrid((event.clientY - box.top) / box.height * rows, (event.clientX - box.left) / box.width * cols);
  }

  /**
   * @param {Cell} cell
   * @returns {Cell}
   */
  cornerOfBrush([row, col]) {
    const reach = (input("brush").valueAsNumber - 1) >> 1;
    return [row - reach, col - reach];
  }

  /** @param {Cell} cell */
  placeCursor(cell) {
    const map = this.listener.map();
    if (!map) return;
    this.cursor = this.onGrid(...cell);
    const [row, col] = this.cornerOfBrush(this.cursor);
    const side = input("brush").valueAsNumber;
    /** @type {(cells: number, all: number) => string} */
    const share = (cells, all) => `${Math.max(100 * cells / all, 0)}%`;
    part("cursor").style.inset = [share(row, map.rows), share(map.cols - col - side, map.cols),
      share(map.rows - row - side, map.rows), share(col, map.cols)].join(" ");
  }

  /**
   * @param {Cell[]} cells
   * @param {boolean} isNew
   * @param {Event} event
   */
  paint(cells, isNew, event) {
    if (cells.length === 0) return;
    const cost = chosenTool() === "wall" ? null : input("danger").valueAsNumber;
    const corners = cells.map((cell) => this.cornerOfBrush(cell));
    this.listener.paint({ cost, side: input("brush").valueAsNumber, corners }, isNew, event.timeStamp);
  }

  /**
   * @param {Cell} cell
   * @param {Event} event
   */
  brushTo(cell, event) {
    if (this.held === "brush") this.paint(cellsBetween(this.cursor, cell), false, event);
    this.placeCursor(cell);
  }

  /** @param {PointerEvent} event */
  press(event) {
    const map = this.listener.map();
    if (!map || !event.isPrimary || event.button !== 0) return;
    const cell = this.cellAt(event);
    const { id } = /** @type {Element} */ (event.target);
    this.element.setPointerCapture(event.pointerId);
    // The focus moves here, and not later, since losing it lets go of what is held.
    event.preventDefault();
    if (id !== "start" && id !== "goal" && chosenTool() !== "move") {
      this.element.focus({ preventScroll: true });
      this.held = "brush";
      this.placeCursor(cell);
      return this.paint([cell], true, event);
    }
    /** @param {Cell} end */
    const distance = (end) => Math.hypot(end[0] - cell[0], end[1] - cell[1]);
    const end = id === "start" || id === "goal" ? id : distance(map.start) < distance(map.goal) ? "start" : "goal";
    part(end).focus({ preventScroll: true });
    this.held = end;
    // A finger on open ground may mean to scroll, so its end moves only when it lifts.
    this.isTap = id !== end && event.pointerType === "touch";
    if (id !== end && !this.isTap) this.listener.move(end, cell, event.timeStamp);
  }

  /** @param {PointerEvent} event */
  drag(event) {
    if (!event.isPrimary) return;
    if (this.held !== "start" && this.held !== "goal") this.brushTo(this.cellAt(event), event);
    else if (!this.isTap) this.listener.move(this.held, this.cellAt(event), event.timeStamp);
  }

  /** @param {PointerEvent} event */
  lift(event) {
    if (this.isTap && (this.held === "start" || this.held === "goal")) {
      this.listener.move(this.held, this.cellAt(event), event.timeStamp);
    }
    this.held = null;
  }

  /** @param {KeyboardEvent} event */
  type(event) {
    const map = this.listener.map();
    const arrow = arrows[event.key];
    const { id } = /** @type {Element} */ (event.target);
    const isEnd = id === "start" || id === "goal";
    if (!map || event.altKey || event.metaKey || (!isEnd && chosenTool() === "move")) return;
    if (arrow) {
      const stride = event.shiftKey ? Math.ceil(Math.max(map.rows, map.cols, 60) / 16) : 1;
      const [row, col] = isEnd ? map[id] : this.cursor;
      const cell = this.onGrid(row + arrow[0] * stride, col + arrow[1] * stride);
      if (isEnd) this.listener.move(id, cell, event.timeStamp);
      else this.brushTo(cell, event);
      event.preventDefault();
    } else if (!isEnd && (event.key === " " || event.key === "Enter")) {
      event.preventDefault();
      if (event.repeat) return;
      this.held = this.held ? null : "brush";
      if (this.held) this.paint([this.cursor], true, event);
    }
  }
}
