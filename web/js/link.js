// A link holds a tab's state after its #, which a browser sends to no server.

import { say } from "./page.js";

const version = "2";
// What mail and chat programs still pass on whole.
const longestLink = 8000;

/** @param {Uint8Array} bytes */
export const textOf = (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
/** @param {string} text */
export const bytesOf = (text) => Uint8Array.from(text, (letter) => letter.charCodeAt(0));

/**
 * @param {string | Uint8Array} contents
 * @param {TransformStream} stream
 */
const through = (contents, stream) => new Response(new Blob([contents]).stream().pipeThrough(stream));

/**
 * Puts the link in the address bar, and on the clipboard if the browser allows.
 * @param {string} tab
 * @param {object} state
 * @param {string} messageId
 */
export async function offerLink(tab, state, messageId) {
  const packed = await through(JSON.stringify(state), new CompressionStream("deflate")).arrayBuffer();
  const code = btoa(textOf(new Uint8Array(packed))).replace(/\+/g, "-").replace(/\//g, "_").replace(/=/g, "");
  if (code.length > longestLink) throw new Error("this is too large for a link");
  history.replaceState(null, "", `#${tab}/${version}/${code}`);
  try {
    await navigator.clipboard.writeText(location.href);
    say(messageId, "The link is copied.", "good");
  } catch (error) {
    say(messageId, "The link is in the address bar.", "good");
  }
}

export const linkedTab = () => location.hash.slice(1).split("/")[0];

/**
 * Under version 1 a grid's cell size changed no default, and any file's values were taken for costs.
 * @param {any} state
 */
function upgraded(state) {
  let [moves, model, flags] = [0, 1, 3].map((at) => String(state.rules[at] || ""));
  const names = Array.isArray(state.map) ? state.map.map((/** @type {string[]} */ [name]) => name) : [];
  if (names.length > 0 || /--(cell-size|unit|elevation)/.test(flags)) {
    moves = moves || "4";
    if (["4", "E,S"].includes(moves) && !/--(moves|unit|elevation)/.test(flags)) model = model || "cells";
  }
  if (/\.(png|p[gp]m|npy|tm[xj])$/im.test(names.join("\n")) && !/--(wall|costs)/.test(flags)) {
    flags = `${flags} --wall none`.trim();
  }
  return { ...state, rules: [moves, model, state.rules[2], flags] };
}

/** Null if the address holds none. Throws if it is damaged. */
export async function linkedState() {
  const [, written, code] = location.hash.split("/");
  if (written === undefined) return null;
  if (!["1", version].includes(written) || code.length > longestLink) throw new RangeError();
  const packed = bytesOf(atob(code.replace(/-/g, "+").replace(/_/g, "/")));
  const state = await through(packed, new DecompressionStream("deflate")).json();
  return written === "1" && linkedTab() === "dungeon" ? upgraded(state) : state;
}
