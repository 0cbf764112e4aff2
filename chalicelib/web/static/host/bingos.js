/** The host's card for the bingos in progress. */

import { BASE, queryOf } from "../core/api.js";
import { h, quoted, redraw } from "../core/dom.js";
import { card, hint, row } from "../core/parts.js";
import { wallButton } from "./wall.js";

/** @import {Changes} from "./changes.js" */
/** @typedef {{gameID: string, name: string, status: "open" | "started" | "ended"}} Bingo */

/** @param {Changes} changes */
export function bingosCard(changes) {
  const list = h("div");
  const lobby = `${BASE}/play/bingo`;

  /** @param {Bingo} bingo */
  function entry({ gameID, name, status }) {
    const href = `${lobby}?${queryOf({ game: gameID })}`;
    const named = { class: "compact", "aria-label": `Wall: ${name}` };
    return h(
      "li",
      {},
      h(
        "div",
        {},
        h("a", { href, "data-key": gameID }, quoted(name)),
        hint(status === "open" ? "Its words can still be changed" : "Being played"),
      ),
      wallButton(changes, { show: "bingo", id: gameID }, "Wall", named),
    );
  }

  return {
    node: card("Bingos", list, row(h("a", { class: "button", href: lobby }, "New or past bingos"))),
    /** @param {Bingo[]} bingos */
    draw(bingos) {
      const going = bingos.filter(({ status }) => status !== "ended");
      redraw(list, going, () =>
        going.length ? h("ul", { class: "games" }, going.map(entry)) : hint("None is in progress."),
      );
    },
  };
}
