/** The host's card for the arena's settings. */

import { h, quoted, redraw, shellPart } from "../core/dom.js";
import { card, input, row, tick } from "../core/parts.js";
import { editForm } from "./edit-form.js";

/** @import {Arena} from "../core/wire.js" */
/** @import {Changes} from "./changes.js" */

/** @param {Changes} changes */
export function settingsCard(changes) {
  const fields = editForm(
    "Save",
    (values) => changes.save("PATCH", "/settings", values),
    input("Name", { name: "name" }),
    row(
      input("Turn clock, in seconds", { type: "number", name: "turn_clock", min: 1 }),
      input("Most players", { type: "number", name: "max_players", min: 1, max: 250 }),
    ),
    h(
      "div",
      {},
      tick("Locked: only you add players", "locked", false),
      tick("Fair: hidden mines, fewest shots in Critters", "fair", false),
    ),
  );
  return {
    node: card("Settings", fields.node),
    /** @param {Arena} arena */
    draw(arena) {
      redraw(shellPart("arena"), arena.name, () => quoted(arena.name));
      fields.follow(arena);
    },
  };
}
