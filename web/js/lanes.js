// The lanes game: the engine reads the track and finds the best jumps, and the player tries too.

import { Engine } from "./engine.js";
import { offerLink } from "./link.js";
import { counted, input, notesText, part, reporting, say, select } from "./page.js";
import { drawRoad, placeAt } from "./road.js";

const mostPoints = 1000;
const firstTrack = "0 1 2 3 0 0 1 1 3 0 2 2 0 3 1 0 2 0";

/** @type {Engine | undefined} */
let engine;
/** @type {SolvedTrack} */
let track = { manholes: [0], start: 2, jumps: [], total: 0 };
let laneCount = 3;
/** The player's lane at each point so far, after any jump there. */
let yours = [2];

/** @param {number[]} way */
const jumpsOf = (way) => way.flatMap((lane, point) => {
  const from = point > 0 ? way[point - 1] : track.start;
  return lane === from ? [] : [`${from}→${lane} at ${point}`];
});

function bestWay() {
  const way = track.manholes.map(() => track.start);
  for (const [point, lane] of track.jumps) way.fill(lane, point);
  return way;
}

function show() {
  const best = input("show-best").checked ? bestWay() : null;
  const jumps = jumpsOf(yours);
  part("your-jumps").textContent = String(jumps.length);
  part("your-list").textContent = jumps.join(", ") || "None yet";
  part("best-jumps").textContent = String(track.total);
  part("best-list").textContent = best ? jumpsOf(best).join(", ") || "None needed" : "Hidden";
  return drawRoad(track, laneCount, yours, best);
}

/** @param {string} [obstacle] */
function showMove(obstacle) {
  part("road").scrollLeft = show() - part("road").clientWidth / 3;
  const spare = jumpsOf(yours).length - track.total;
  if (yours.length < track.manholes.length) {
    const place = `Point ${yours.length - 1}, lane ${yours[yours.length - 1]}.`;
    say("play-message", obstacle ? `${place} ${obstacle}` : place, obstacle ? "error" : "");
  } else if (spare > 0) {
    say("play-message", `Finished, with ${counted(spare, "jump")} more than the fewest. Go back, or start again.`);
  } else {
    say("play-message", "Finished with the fewest jumps possible.", "good");
  }
}

function restart() {
  yours = [track.start];
  showMove();
}

/** @param {number} toward -1 for up and 1 for down. */
function jump(toward) {
  const point = yours.length - 1;
  let lane = yours[point] + toward;
  if (lane === track.manholes[point]) lane += toward;
  if (lane < 1 || lane > laneCount) return showMove("No lane is open that way.");
  yours[point] = lane;
  showMove();
}

function goOn() {
  const lane = yours[yours.length - 1];
  if (track.manholes[yours.length] === lane) return showMove("A manhole is ahead.");
  if (yours.length < track.manholes.length) yours.push(lane);
  showMove();
}

function goBack() {
  if (yours.length === 1) return restart();
  yours.pop();
  showMove();
}

async function readTrack() {
  engine = engine || new Engine();
  const count = Number(select("lane-count").value);
  const solved = await engine.ask("track", input("track-text").value, count);
  if (solved.manholes.length > mostPoints) {
    throw new Error(`this track takes ${counted(solved.total, "jump")}, but only one of up to ${mostPoints} points can be played here`);
  }
  if (solved.total === Infinity) throw new Error("this track is blocked: it has a manhole where the player starts");
  [track, laneCount] = [solved, count];
  say("lanes-message", notesText(solved.notes));
  const place = part("road").scrollLeft;
  restart();
  part("road").scrollLeft = place;
}

const load = reporting("lanes-message", readTrack);

/** @param {number[]} manholes */
function setTrack(manholes) {
  input("track-text").value = manholes.join(" ");
  return load();
}

function newTrack() {
  const count = Number(select("lane-count").value);
  return setTrack([0, ...Array.from({ length: 16 }, () => Math.floor(Math.random() * (count + 1))), 0]);
}

/** @type {Record<string, (() => void) | undefined>} */
const keys = { ArrowUp: () => jump(-1), ArrowDown: () => jump(1), ArrowLeft: goBack, ArrowRight: goOn };

document.addEventListener("keydown", (event) => {
  const move = keys[event.key];
  const isTaken = event.target instanceof Element && event.target.matches("input:not([type]), select, [role=tab]");
  if (!move || isTaken || part("lanes").hidden || event.altKey || event.metaKey) return;
  event.preventDefault();
  move();
});
for (const [id, key] of [["go-up", "ArrowUp"], ["go-down", "ArrowDown"], ["go-back", "ArrowLeft"], ["go-on", "ArrowRight"]]) {
  part(id).onclick = keys[key] || null;
}
part("road").onclick = (event) => {
  const { point, lane } = placeAt(event);
  if (point < 1 || point >= track.manholes.length || lane < 1 || lane > laneCount) return;
  setTrack(track.manholes.map((hole, at) => (at !== point ? hole : hole === lane ? 0 : lane)));
};
part("restart").onclick = restart;
part("show-best").onchange = show;
part("new-track").onclick = newTrack;
part("track-text").onchange = load;
part("lane-count").onchange = () => (Math.max(...track.manholes) > Number(select("lane-count").value) ? newTrack() : load());
part("link-lanes").onclick = reporting("lanes-message", () =>
  offerLink("lanes", { track: track.manholes.join(" "), lanes: laneCount }, "lanes-message"));
new ResizeObserver(() => engine && show()).observe(part("road"));

export const lanes = {
  begin: () => lanes.restore({ track: firstTrack, lanes: 3 }),
  /** @param {{track: string, lanes: number}} shared */
  restore(shared) {
    input("track-text").value = shared.track;
    select("lane-count").value = String(shared.lanes);
    return load();
  },
};
