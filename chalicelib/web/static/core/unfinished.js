/** The games that this browser is in the middle of, which every other page offers. */

import { BASE, ROOT } from "./api.js";
import { h } from "./dom.js";
import { stored } from "./memory.js";
import { button } from "./parts.js";

/** @typedef {{base: string, game: string, label: string, address: string, seen: number}} Unfinished */

const OFFERED_FOR_MS = 24 * 3600 * 1000;
const MOST_OFFERED = 5;

const memory = stored("unfinished", { base: ROOT });

/** Notes the current address. @param {string} game @param {string} label It follows "Back to". */
export function rememberGame(game, label) {
  const address = location.pathname + location.search;
  const entry = { base: BASE, game, label, address, seen: Date.now() };
  memory.set([entry, ...allBut(BASE, game)].slice(0, MOST_OFFERED));
}

/** The address that is remembered in this arena. @param {string} game */
export function addressOfGame(game) {
  return all().find((entry) => entry.base === BASE && entry.game === game)?.address;
}

/** @param {string} game */
export function forgetGame(game) {
  memory.set(allBut(BASE, game));
}

/** After signing out, the next person here must not be offered them. */
export function forgetGames() {
  memory.set(all().filter(({ base }) => base !== BASE));
}

/** A link to each, but for the game whose own page this is. */
export function waysBack() {
  const others = all().filter(({ address }) => address.split("?")[0] !== location.pathname);
  const items = others.map(({ base, game, label, address }) => {
    const dismiss = () => {
      memory.set(allBut(base, game));
      item.remove();
    };
    const item = h(
      "li",
      {},
      h("a", { href: address }, "Back to ", h("bdi", {}, label)),
      button("×", dismiss, { "aria-label": `Stop offering ${label}` }),
    );
    return item;
  });
  return h("ul", { class: "ways-back screen-only", "aria-label": "Games in progress" }, items);
}

/** @returns {Unfinished[]} */
function all() {
  return (memory.get() ?? []).filter(
    (/** @type {Unfinished} */ { seen }) => Date.now() - seen < OFFERED_FOR_MS,
  );
}

/** @param {string} base @param {string} game */
function allBut(base, game) {
  return all().filter((entry) => entry.base !== base || entry.game !== game);
}
