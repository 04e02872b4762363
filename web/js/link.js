// A link holds a tab's state after its #, which a browser sends to no server.

import { say } from "./page.js";

const version = "1";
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

/** Null if the address holds none. Throws if it is damaged. */
export async function linkedState() {
  const [, written, code] = location.hash.split("/");
  if (written === undefined) return null;
  if (written !== version || code.length > longestLink) throw new RangeError();
  return through(bytesOf(atob(code.replace(/-/g, "+").replace(/_/g, "/"))), new DecompressionStream("deflate")).json();
}
