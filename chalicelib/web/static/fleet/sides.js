/** Both sides of a match, as a spectator sees them: under each name, that player's own shots. */

import { fill, h, quoted, redraw } from "../core/dom.js";
import { damage } from "./match.js";
import { sea } from "./sea.js";
import { fleetOf } from "./ships.js";

/** @import {FleetGame, Match} from "../core/wire.js" */

/** @param {FleetGame} game */
export function sides(game) {
  const seats = ["First side’s shots", "Second side’s shots"].map((label) => ({
    name: h("figcaption"),
    waters: sea(game, label),
    score: h("p", { class: "soft small" }),
  }));
  return {
    node: h(
      "div",
      { class: "sides" },
      seats.map(({ name, waters, score }) => h("figure", {}, name, waters.node, score)),
    ),

    /** @param {Match} match @param {number} [shotCount] How far into the match to show. */
    draw(match, shotCount = match.shots.length) {
      seats.forEach(({ name, waters, score }, seat) => {
        const fired = match.shots.slice(0, shotCount).filter((shot) => shot.seat === seat);
        const player = match.players[seat] ?? "Empty seat";
        redraw(name, player, () => [
          quoted(player),
          seat in match.players && h("span", { class: "soft" }, "’s shots"),
        ]);
        waters.draw(fleetOf(game, match.ships?.[1 - seat] ?? []), fired);
        fill(score, damage(match, fired));
      });
    },
  };
}
