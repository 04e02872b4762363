// Draws a track, with the player's way and the best one side by side.

import { element, part } from "./page.js";

const laneHeight = 72;
const margin = 26;
const svg = element("track", SVGSVGElement);

let pointWidth = 1;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string} [text]
 */
function shape(tag, attributes, text = "") {
  const made = document.createElementNS(svg.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.textContent = text;
  return made;
}

/** @param {number} point */
const across = (point) => (point + 0.5) * pointWidth + 8;
/** @param {number} lane */
const down = (lane) => margin + (lane - 0.5) * laneHeight;

/**
 * @param {string} name
 * @param {number} start
 * @param {number[]} way The lane at each point, after any jump there.
 * @param {number} aside
 */
function wayShape(name, start, way, aside) {
  const steps = way.map((lane, point) => `H${across(point) + aside}V${down(lane) + aside}`);
  return shape("path", { class: name, d: `M${across(0) + aside} ${down(start) + aside}${steps.join("")}` });
}

/**
 * @param {SolvedTrack} track
 * @param {number} lanes
 * @param {number[]} yours
 * @param {number[] | null} best
 */
export function drawRoad({ manholes, start }, lanes, yours, best) {
  const road = part("road");
  pointWidth = Math.min(Math.max((road.clientWidth - 30) / manholes.length, 46), 110);
  const [width, height] = [Math.floor(manholes.length * pointWidth + 30), lanes * laneHeight + margin + 10];
  svg.setAttribute("width", String(width));
  svg.setAttribute("height", String(height));
  const shapes = [shape("path", { class: "finish", d: `M${width - 14} ${margin}V${height - 10}` })];
  for (let lane = 1; lane < lanes; ++lane) {
    shapes.push(shape("path", { class: "divider", d: `M12 ${down(lane + 0.5)}H${width - 26}` }));
  }
  manholes.forEach((lane, point) => {
    shapes.push(shape("text", { x: across(point), y: 19 }, String(point)));
    if (lane > 0) shapes.push(shape("circle", { class: "manhole", cx: across(point), cy: down(lane), r: 16 }));
  });
  if (best) shapes.push(wayShape("best-way", start, best, 9));
  const [x, y] = [across(yours.length - 1), down(yours[yours.length - 1])];
  shapes.push(wayShape("your-way", start, yours, 0), shape("path", { class: "car", d: `M${x + 17} ${y}l-30 -14l7 14l-7 14z` }));
  svg.replaceChildren(...shapes);
  return x;
}

/** @param {MouseEvent} event */
export function placeAt(event) {
  const box = svg.getBoundingClientRect();
  return {
    point: Math.floor((event.clientX - box.left - 8) / pointWidth),
    lane: Math.floor((event.clientY - box.top - margin) / laneHeight) + 1,
  };
}
