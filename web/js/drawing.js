// Puts a frame on the board: the ground, each room's danger where there is space, and the route.

import { levels, rampOf } from "./colours.js";
import { darkness, element, part, pen } from "./page.js";

const ground = element("ground", HTMLCanvasElement);
const overlay = element("overlay", HTMLCanvasElement);

/**
 * Setting a canvas's size costs a new buffer, even if it is the same.
 * @param {HTMLCanvasElement} canvas
 * @param {number} width
 * @param {number} height
 */
function resize(canvas, width, height) {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
}

/** @param {Frame} frame */
function drawRoute({ route, rows, cols, wraps }) {
  const ink = pen(overlay);
  const [across, down] = [overlay.width / cols, overlay.height / rows];
  ink.beginPath();
  for (let at = 0; at < route.length; at += 2) {
    const [x, y] = [(route[at + 1] + 0.5) * across, (route[at] + 0.5) * down];
    const run = at > 0 ? route[at + 1] - route[at - 1] : 0;
    if (wraps && 2 * Math.abs(run) > cols) {
      const round = Math.sign(run) * overlay.width;
      ink.lineTo(x - round, y);
      ink.moveTo(x - run * across + round, (route[at - 2] + 0.5) * down);
    }
    ink.lineTo(x, y);
  }
  const width = Math.min(Math.max(Math.min(across, down) * 0.62, 3 * devicePixelRatio), 30 * devicePixelRatio);
  Object.assign(ink, { lineCap: "round", lineJoin: "round" });
  Object.assign(ink, { strokeStyle: "#fff", lineWidth: width + 2.5 * devicePixelRatio }).stroke();
  Object.assign(ink, { strokeStyle: "#d6204e", lineWidth: width }).stroke();
}

/** @param {Frame} frame */
function drawNumbers({ costs, route, rows, cols }) {
  const ink = pen(overlay);
  const [across, down] = [overlay.width / cols, overlay.height / rows];
  const side = Math.min(across, down);
  if (side < 17 * devicePixelRatio || new Set(costs.filter(Number.isFinite)).size < 2) return;
  const onRoute = new Set();
  for (let at = 0; at < route.length; at += 2) onRoute.add(route[at] * cols + route[at + 1]);
  const size = Math.min(Math.max(side * 0.38, 9 * devicePixelRatio), 18 * devicePixelRatio);
  Object.assign(ink, { font: `600 ${size}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle" });
  costs.forEach((cost, at) => {
    if (cost === Infinity) return;
    ink.fillStyle = onRoute.has(at) || darkness.matches ? "#fff" : "#10181a";
    const text = String(cost >= 100 ? Math.round(cost) : Number(cost.toPrecision(2)));
    ink.fillText(text, (at % cols + 0.5) * across, (Math.floor(at / cols) + 0.53) * down, side * 0.9);
  });
}

/** @param {Frame} frame */
function drawEveryEnd({ everyEnd, rows, cols }) {
  const ink = Object.assign(pen(overlay), { strokeStyle: "#fff", lineWidth: 1.5 * devicePixelRatio });
  for (const [row, col, isStart] of everyEnd) {
    ink.beginPath();
    ink.arc((col + 0.5) * overlay.width / cols, (row + 0.5) * overlay.height / rows, 8 * devicePixelRatio, 0, 2 * Math.PI);
    Object.assign(ink, { fillStyle: isStart ? "#17695f" : "#d6204e" }).fill();
    ink.stroke();
  }
}

/** @param {Frame} frame */
export function drawFrame(frame) {
  const board = part("board");
  // A long strip is stretched, so that it can still be seen.
  board.style.setProperty("--shape", String(Math.min(Math.max(frame.cols / frame.rows, 1 / 8), 8)));
  resize(ground, frame.width, frame.height);
  pen(ground).putImageData(new ImageData(frame.pixels, frame.width), 0, 0);
  resize(overlay, Math.round(board.clientWidth * devicePixelRatio), Math.round(board.clientHeight * devicePixelRatio));
  pen(overlay).clearRect(0, 0, overlay.width, overlay.height);
  drawRoute(frame);
  drawNumbers(frame);
  drawEveryEnd(frame);
  for (const end of /** @type {const} */ (["start", "goal"])) {
    const [row, col] = frame[end];
    Object.assign(part(end).style, { top: `${100 * (row + 0.5) / frame.rows}%`, left: `${100 * (col + 0.5) / frame.cols}%` });
    part(end).setAttribute("aria-label", `The ${end}, at row ${row}, column ${col}`);
  }
  part("farthest").textContent = `${frame.farthest.toLocaleString("en", { maximumSignificantDigits: 6 })} from the start`;
}

export function drawKey() {
  const ramp = element("ramp", HTMLCanvasElement);
  resize(ramp, levels, 1);
  pen(ramp).putImageData(new ImageData(new Uint8ClampedArray(rampOf(darkness.matches).buffer), levels), 0, 0);
}
