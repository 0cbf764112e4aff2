/** A finished board: the winner's solution beside the optimum. */

import { api, sleep } from "../core/api.js";
import { h, quoted } from "../core/dom.js";
import { button, counted, empty } from "../core/parts.js";
import { replay, STEP_MS } from "./replay.js";

/** @import {Followed, Game} from "./room.js" */

/** @param {Game} game @param {Followed} followed @param {string} you */
export function results(game, followed, you) {
  const { puzzle, optimal, optimalMoves, solutions: [best] = [] } = game;

  async function showTheRoom() {
    const url = `${followed.gameUrl}/replay`;
    await api.send("POST", url, { restart: true });
    for (const movement of best.moves) {
      await sleep(STEP_MS);
      if (followed.game?.game.phase !== "showing") return;
      await api.send("POST", url, { movement });
    }
  }

  const winning =
    best &&
    replay(
      puzzle,
      [quoted(best.player), `: ${counted(best.score, "move")}`],
      "The winner’s replay",
      best.moves,
    );
  const optimum = optimalMoves
    ? replay(
        puzzle,
        [`The optimum: ${counted(optimalMoves.length, "move")}`],
        "The optimum’s replay",
        optimalMoves,
      ).node
    : empty(optimal ? `The optimum is ${counted(optimal, "move")}.` : "The optimum is not known.");
  const offer = button("Show the room my solution", showTheRoom, { class: "primary" });
  let shown = 0;
  return {
    node: h(
      "div",
      { class: "stack" },
      h("div", { class: "replays" }, winning?.node, optimum),
      best?.player === you && offer,
    ),
    /** While the winner shows the room, their board follows. @param {Game} now */
    draw({ replay: steps = [], game: { phase } }) {
      offer.hidden = phase !== "showing";
      if (steps.length !== shown) winning?.drawing.draw(steps);
      shown = steps.length;
    },
  };
}
