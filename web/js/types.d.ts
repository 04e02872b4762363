// What the page and its workers pass to each other.

type Cell = [row: number, col: number];

interface Recipe { kind: string; side: number; seed: number }
interface NamedBytes { name: string; bytes: Uint8Array }
/** A map is made from a recipe, or read from some files, of which the likeliest grid is first. */
type MapSource = Recipe | NamedBytes[];

/** Squares of paint, by their top left corners. A cost of null is a wall. */
interface Stroke { cost: number | null; side: number; corners: Cell[] }

/** An end that is null is the map's own. */
interface Ends { start: Cell | null; goal: Cell | null }
interface Look { isDark: boolean; showsField: boolean }

/** The ground as pixels. On a large grid each stands for a square of cells. */
interface Picture { pixels: Uint8ClampedArray; width: number; height: number; farthest: number }

interface Frame extends Picture {
  rows: number;
  cols: number;
  start: Cell;
  goal: Cell;
  /** Where a map has several, its starts and goals, up to a limit. */
  everyEnd: [row: number, col: number, isStart: number][];
  /** Rows and columns in turn. */
  route: Int32Array;
  /** Whether the route lists only its bends. */
  isOfLines: boolean;
  wraps: boolean;
  total?: string;
  reason?: string;
  /** Only of a grid that is small enough to write them on. */
  costs: number[];
}

interface SolvedTrack {
  manholes: number[];
  start: number;
  jumps: [point: number, lane: number][];
  total: number;
}

declare class CompressionStream extends TransformStream<Uint8Array, Uint8Array> { constructor(format: string); }
declare class DecompressionStream extends TransformStream<Uint8Array, Uint8Array> { constructor(format: string); }

/** What engine/bindings.cpp gives. */
declare module "*/built/engine.js" {
  type Reply<Parts = {}> = Parts & { notes: string[]; error?: string };
  interface Module {
    FS: {
      mkdir(path: string): void;
      chdir(path: string): void;
      readdir(path: string): string[];
      unlink(path: string): void;
      readFile(path: string): Uint8Array;
      writeFile(path: string, bytes: Uint8Array | string): void;
    };
    generate(path: string, kind: string, side: number, seed: number): Reply;
    open(path: string, flags: string[]): Reply<{ rows: number; cols: number }>;
    paint(row: number, col: number, side: number, cost: number): Reply;
    palette(): Uint32Array;
    solve(start: Cell | null, goal: Cell | null, showsField: boolean, hasNewLook: boolean): Reply<
      Omit<Frame, "rows" | "cols" | "pixels" | "costs"> & { pixels: Uint8Array; costs: Uint8Array | Float64Array }>;
    writeRoute(path: string): Reply;
    writeGrid(path: string): Reply;
    check(answerPath: string, verdictPath: string): Reply<{ correct: boolean }>;
    solveTrack(path: string, lanes: number): Reply<SolvedTrack>;
    prepareRace(kind: string, side: number): Reply;
    runRace(byReference: boolean): Reply<{ seconds: number; agrees: boolean; totals: Float64Array }>;
  }
  export default function start(): Promise<Module>;
}
