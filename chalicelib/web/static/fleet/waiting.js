/** What a waiting seat waits for, and a link to invite an opponent where that would help. */

import { api } from "../core/api.js";
import { h, redraw } from "../core/dom.js";
import { card, invitation } from "../core/parts.js";

/** @import {FleetGame, Me, WaitingSeat} from "../core/wire.js" */

/** @returns {Promise<Me & {waiting: WaitingSeat[]}>} */
export function fetchMe() {
  return api.get("/me");
}

/** @param {FleetGame} game */
export function waitingParts(game) {
  const cause = h("p", { class: "soft cause" });
  const link = card("Invite your opponent", invitation("Link to this game", `/play/${game}`));
  return {
    cause,
    invite: h("div", {}, link),

    /** @param {number} id The match in which the reader waits. */
    async explain(id) {
      const seat = (await fetchMe()).waiting.find((each) => each.game === game && each.id === id);
      if (!seat) return;
      link.hidden = seat.reason !== "player";
      redraw(cause, seat, () => `Your seat is waiting for ${seat.waiting_for}.`);
    },
  };
}
