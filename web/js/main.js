// The tabs, and the link that the page was opened with.

import { dungeon } from "./dungeon.js";
import { lanes } from "./lanes.js";
import { linkedState, linkedTab } from "./link.js";
import { part, say } from "./page.js";
import { race } from "./race.js";

/** @type {Record<string, {begin: () => Promise<unknown>, restore: (shared: any) => Promise<unknown>}>} */
const tabs = { dungeon, lanes, race };
const names = Object.keys(tabs);
const begun = new Set();

/** @param {string} chosen */
function reveal(chosen) {
  for (const name of names) {
    part(name).hidden = name !== chosen;
    part(`${name}-tab`).setAttribute("aria-selected", String(name === chosen));
    part(`${name}-tab`).tabIndex = name === chosen ? 0 : -1;
  }
}

/** @param {string} name */
function begin(name) {
  if (!begun.has(name)) tabs[name].begin();
  begun.add(name);
}

async function followLink() {
  const name = names.includes(linkedTab()) ? linkedTab() : names[0];
  reveal(name);
  say("page-message", "");
  try {
    const shared = await linkedState();
    if (shared !== null) {
      tabs[name].restore(shared);
      begun.add(name);
    }
  } catch (error) {
    say("page-message", "This link is cut short or damaged, so it was not followed.", "error");
  }
  begin(name);
}

names.forEach((name, at) => {
  part(`${name}-tab`).onclick = (event) => {
    reveal(name);
    begin(name);
    history.replaceState(null, "", `#${name}`);
    // After a click, the arrows are wanted for the game. From the keyboard they still change tabs.
    if (name === "lanes" && event.detail > 0) part("road").focus({ preventScroll: true });
  };
  part(`${name}-tab`).onkeydown = ({ key }) => {
    if (key !== "ArrowLeft" && key !== "ArrowRight") return;
    const next = part(`${names[(at + (key === "ArrowRight" ? 1 : names.length - 1)) % names.length]}-tab`);
    next.click();
    next.focus();
  };
});
addEventListener("hashchange", followLink);
followLink();
