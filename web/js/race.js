// Times the reference solver and the tiles, and then replays both on one clock.

import { levels, rampOf } from "./colours.js";
import { Engine } from "./engine.js";
import { counted, darkness, element, part, pen, reporting, say, select, timeText } from "./page.js";

const names = ["reference", "tiles"];
const warmUpSide = 384;

/**
 * @param {Float64Array} totals Of a square.
 * @param {number[]} times In the order of `names`.
 */
async function replay(totals, times) {
  const side = Math.sqrt(totals.length);
  const ramp = rampOf(darkness.matches);
  const perLevel = (levels - 1) / totals.reduce((one, other) => Math.max(one, other));
  const colours = Uint32Array.from(totals, (total) => ramp[(total * perLevel) | 0]);
  const sorted = totals.filter((_, at) => at % 17 === 0).sort();
  const pixels = new Uint32Array(totals.length);
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const began = performance.now();
  for (let clock = 0; clock < Math.max(...times);) {
    if (!isStill) await new Promise(requestAnimationFrame);
    clock = isStill ? Infinity : performance.now() - began;
    names.forEach((name, which) => {
      const share = clock / times[which];
      const reached = share < 1 ? sorted[Math.floor(share * sorted.length)] : Infinity;
      for (let at = 0; at < pixels.length; ++at) pixels[at] = totals[at] <= reached ? colours[at] : 0;
      const canvas = Object.assign(element(`${name}-view`, HTMLCanvasElement), { width: side, height: side });
      pen(canvas).putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), side), 0, 0);
      part(`${name}-time`).textContent = timeText(Math.min(clock, times[which]));
    });
  }
}

/** @param {Engine} engine */
async function run(engine) {
  const [kind, side] = [select("race-kind").value, Number(select("race-size").value)];
  say("race-message", "Warming up…");
  // A browser compiles well only what it has seen run for a while.
  await engine.ask("prepareRace", kind, warmUpSide);
  for (let round = 0; round < 6; ++round) await engine.ask("runRace", round % 2 === 0);
  await engine.ask("prepareRace", kind, side);
  say("race-message", "Timing the reference solver…");
  const reference = await engine.ask("runRace", true);
  say("race-message", "Timing the tiles…");
  const tiles = await engine.ask("runRace", false);
  if (!tiles.agrees) throw new Error("the two solvers disagree, which is a fault in lowroad");
  say("race-message", "Replaying…");
  await replay(tiles.totals, [reference.seconds * 1000, tiles.seconds * 1000]);
  const ratio = (reference.seconds / tiles.seconds).toFixed(1);
  say("race-message", `The tiles were ${ratio} times as fast, and all ${counted(side * side, "total")} agree, bit for bit.`, "good");
}

let isRunning = false;

part("run-race").onclick = async () => {
  if (isRunning) return;
  isRunning = true;
  for (const name of names) {
    part(`${name}-time`).textContent = "–";
    element(`${name}-view`, HTMLCanvasElement).width = 1;
  }
  // A worker of its own, since ending it is the only way to give its memory back.
  const engine = new Engine();
  await reporting("race-message", () => run(engine))();
  engine.stop();
  isRunning = false;
};

export const race = { begin: async () => {}, restore: async () => {} };
