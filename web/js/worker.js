// Runs the engine off the page's thread. Files reach it through a folder in its own memory.

import startEngine from "../built/engine.js";
import { paletteFor } from "./colours.js";

const mostCellsWithNumbers = 48 * 48;
// It divides each size of race that is larger.
const widestReplay = 512;

/** @type {Awaited<ReturnType<typeof startEngine>>} */
let engine;
let shape = { rows: 0, cols: 0 };
let lastLook = "";

const started = startEngine().then((module) => {
  engine = module;
  engine.FS.mkdir("/files");
  engine.FS.chdir("/files");
});

/**
 * @template {{error?: string}} Reply
 * @param {Reply} reply
 */
function checked(reply) {
  if (reply.error !== undefined) throw new Error(reply.error);
  return reply;
}

/**
 * Returns the names of its files.
 * @param {MapSource} source
 */
function placed(source) {
  if (!Array.isArray(source)) {
    const path = `${source.kind.replace(/\W/g, "")}.txt`;
    checked(engine.generate(path, source.kind, source.side, source.seed));
    return [path];
  }
  // The engine would take "-" for standard input.
  const paths = source.map(({ name }) => name.replace(/[/\0]/g, "_").replace(/^(-|\.*)$/, "_$1"));
  source.forEach(({ bytes }, at) => engine.FS.writeFile(paths[at], bytes));
  return paths;
}

/** @param {Stroke[]} strokes */
function paint(strokes) {
  for (const { cost, side, corners } of strokes) {
    for (const [row, col] of corners) checked(engine.paint(row, col, side, cost === null ? Infinity : cost));
  }
}

export const jobs = {
  paint,

  /**
   * @param {MapSource} source
   * @param {string[]} flags
   * @param {Stroke[]} strokes
   */
  open(source, flags, strokes) {
    const paths = placed(source);
    const values = flags.map((word) => word.replace(/^--[^=]*=/, ""));
    // A file that a flag names, such as a table of costs, is not the grid.
    const grid = paths.find((path) => !values.includes(path)) || paths[0];
    const opened = checked(engine.open(grid, flags));
    if (paths.length > 1) opened.notes.unshift(`of these files, ${grid} was read as the grid`);
    shape = opened;
    paint(strokes);
    return opened;
  },

  /**
   * @param {Stroke[]} strokes The paint since the last frame.
   * @param {Ends} ends
   * @param {Look} look
   * @returns {Frame}
   */
  frame(strokes, ends, look) {
    paint(strokes);
    const hasNewLook = JSON.stringify(look) !== lastLook;
    if (hasNewLook) engine.palette().set(paletteFor(look.isDark));
    const { costs, pixels, route, ...facts } = checked(engine.solve(ends.start, ends.goal, look.showsField, hasNewLook));
    lastLook = JSON.stringify(look);
    /** @param {number} cost */
    const asNumber = (cost) => (costs instanceof Uint8Array && cost === 255 ? Infinity : cost);
    return {
      ...facts,
      rows: shape.rows,
      cols: shape.cols,
      pixels: new Uint8ClampedArray(pixels.slice().buffer),
      route: route.slice(),
      costs: costs.length <= mostCellsWithNumbers ? Array.from(costs, asNumber) : [],
    };
  },

  /** @param {"writeRoute" | "writeGrid"} writer */
  written(writer) {
    checked(engine[writer]("result"));
    return engine.FS.readFile("result");
  },

  /** @param {string} answer */
  check(answer) {
    engine.FS.writeFile("answer", answer);
    const { correct } = checked(engine.check("answer", "verdict"));
    return { correct, verdict: new TextDecoder().decode(engine.FS.readFile("verdict")).trim() };
  },

  /**
   * @param {string} text
   * @param {number} lanes
   */
  track(text, lanes) {
    engine.FS.writeFile("track", text);
    return checked(engine.solveTrack("track", lanes));
  },

  /**
   * @param {string} kind
   * @param {number} side
   */
  prepareRace(kind, side) {
    checked(engine.prepareRace(kind, side));
    shape = { rows: side, cols: side };
  },

  /** @param {boolean} byReference */
  runRace(byReference) {
    const reply = checked(engine.runRace(byReference));
    const side = Math.min(shape.rows, widestReplay);
    const stride = shape.rows / side;
    const totals = new Float64Array(side * side);
    return { ...reply, totals: totals.map((_, at) => reply.totals[(Math.floor(at / side) * shape.cols + at % side) * stride]) };
  },
};

/**
 * @param {keyof typeof jobs} name
 * @param {unknown[]} args
 */
function run(name, args) {
  try {
    const reply = /** @type {Function} */ (jobs[name])(...args);
    postMessage({ reply }, { transfer: reply && reply.pixels ? [reply.pixels.buffer] : [] });
  } catch (error) {
    postMessage({ error: error instanceof Error ? error.message : String(error) });
  }
  for (const file of engine.FS.readdir(".")) {
    if (file !== "." && file !== "..") engine.FS.unlink(file);
  }
}

onmessage = ({ data }) =>
  started.then(
    () => run(data.name, data.args),
    (error) => postMessage({ error: `the engine needs a browser with WebAssembly's SIMD and exceptions: ${error}` }),
  );
