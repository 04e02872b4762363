// Finding and filling the page's elements. Text only ever goes in as text.

/**
 * @template {Element} Kind
 * @param {string} id
 * @param {{new (): Kind}} kind
 * @returns {Kind}
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`the page has no ${id}`);
}

/** @param {string} id */
export const part = (id) => element(id, HTMLElement);
/** @param {string} id */
export const input = (id) => element(id, HTMLInputElement);
/** @param {string} id */
export const select = (id) => element(id, HTMLSelectElement);
/** @param {HTMLCanvasElement} canvas */
export const pen = (canvas) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

export const darkness = matchMedia("(prefers-color-scheme: dark)");

/**
 * @param {string} id
 * @param {string} text
 * @param {"" | "error" | "good"} [tone]
 */
export function say(id, text, tone = "") {
  // A screen reader would read it out again.
  if (part(id).textContent !== text) part(id).textContent = text;
  part(id).className = `message ${tone}`;
}

/** @param {unknown} error */
export const causeOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {string[]} notes */
export const notesText = (notes) => notes.map((note) => `note: ${note}`).join("\n");

/**
 * A handler that shows in `id` why `work` failed.
 * @param {string} id
 * @param {() => Promise<unknown>} work
 */
export const reporting = (id, work) => () => work().catch((error) => say(id, causeOf(error), "error"));

/** @param {number} ms */
export const timeText = (ms) => (ms < 1000 ? `${ms.toFixed(ms < 100 ? 1 : 0)} ms` : `${(ms / 1000).toFixed(2)} s`);

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/**
 * @param {string} name
 * @param {Uint8Array} bytes
 */
export function download(name, bytes) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "text/plain" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}
