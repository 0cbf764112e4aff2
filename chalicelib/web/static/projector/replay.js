/** Shows one match large, a shot at a time, and keeps its result until the last shot is seen. */

import { api } from "../core/api.js";
import { h, quoted, redraw } from "../core/dom.js";
import { Poller } from "../core/live.js";
import { button, hint } from "../core/parts.js";
import { stateOf } from "../fleet/match.js";
import { WATERS } from "../fleet/ships.js";
import { sides } from "../fleet/sides.js";

/** @import {Match} from "../core/wire.js" */

export const SHOT_MS = 350;
const POLL_SECONDS = 2;

/** A match that is still being played is followed at the same pace. */
export class Replay {
  #headline = h("p", { class: "headline", role: "status" });
  #sides;

  /** @param {Match} match Replace it as news comes. @param {number} [shown] The shots already seen. */
  constructor(match, shown = 0) {
    this.match = match;
    this.shown = shown;
    this.#sides = sides(match.game);
    this.nodes = [h("div", { class: "fitted" }, this.#sides.node), this.#headline];
    this.advance(0);
  }

  get isOver() {
    const { voided, reason, shots } = this.match;
    return !!voided || (!!reason && this.shown >= shots.length);
  }

  async load() {
    this.match = await api.get(`/matches/${this.match.game}/${this.match.id}`);
  }

  /** @param {number} count How many more shots to show. */
  advance(count) {
    const { match } = this;
    if (!match.voided) this.shown = Math.min(this.shown + count, match.shots.length);
    // The fleets stay hidden, as a player in the room may meet the same one in the next game.
    this.#sides.draw({ ...match, shots: takingTurns(match), ships: null }, this.shown);
    const state = [this.isOver, match.status, match.voided];
    redraw(this.#headline, state, () => {
      if (match.voided) return ["The host voided this game: ", quoted(match.voided)];
      if (this.isOver || match.status === "waiting") return stateOf(match);
      return h("span", { class: "soft" }, match.reason ? "Replay" : "Being played");
    });
  }
}

/** In Critters both sides fire at will, and a fast bot may finish before the other begins. @param {Match} match */
function takingTurns({ game, shots }) {
  if (game !== "critters") return shots;
  const fired = [0, 0];
  return shots
    .map((shot) => ({ shot, turn: fired[shot.seat]++ }))
    .sort((one, other) => one.turn - other.turn)
    .map(({ shot }) => shot);
}

/** @param {Match} match */
export function matchScreen(match) {
  const replay = new Replay(match, match.reason ? 0 : match.shots.length);
  new Poller(() => replay.load(), POLL_SECONDS);
  setInterval(() => document.hidden || replay.advance(1), SHOT_MS);
  const again = button("Replay", () => replay.advance(-replay.shown), { class: "compact" });
  const heading = h(
    "div",
    { class: "spread" },
    h("h2", {}, `${WATERS[match.game].title}, match ${match.id}`),
    hint(again),
  );
  return { content: h("section", { class: "card stage" }, heading, replay.nodes), page: null };
}
