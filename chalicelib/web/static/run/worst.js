/** Lists a run's worst games, and replays the one that is chosen. */

import { fill, h, set } from "../core/dom.js";
import { explain } from "../core/messages.js";
import { button, card, counted, empty, hint, loading } from "../core/parts.js";
import { replayOf } from "./replays.js";

/** @import {Api} from "../core/api.js" */
/** @import {Ended} from "./page.js" */
/** @import {Run} from "./words.js" */

const LISTED = 6;

/** @param {Api} reader @param {Run} run @param {Ended[]} ended */
export function worstGames(reader, run, ended) {
  const sign = run.summary?.unit === "shots" ? -1 : 1;
  const worst = ended
    .filter(({ ending }) => ending !== "forfeited")
    .sort((a, b) => sign * (a.score - b.score) || a.detail - b.detail)
    .slice(0, LISTED);
  if (!worst.length) return card("Worst games", empty("No game was played to its end."));

  let chosen = 0;
  const stage = h("div", { class: "stack" }, loading());
  const choices = worst.map((game, index) =>
    button([`Game ${game.n}`, " ", h("small", {}, outcomeOf(run, game))], () => open(index)),
  );

  /** @param {number} index */
  async function open(index) {
    chosen = index;
    for (const choice of choices) set(choice, { "aria-pressed": `${choice === choices[index]}` });
    const content = await reader.get(`/runs/${run.id}/games/${worst[index].n}`).then(
      (game) => replayOf(run, game),
      (error) => h("p", { class: "problem" }, explain(error)),
    );
    if (index === chosen) fill(stage, content);
  }

  open(0);
  return card(
    "Worst games",
    h("div", { class: "worst" }, h("div", { class: "choices" }, choices), stage),
    hint("Games are numbered from 0, as your bot saw them."),
  );
}

/** @param {Run} run @param {Ended} game */
function outcomeOf({ game }, { score, ending, moves, detail }) {
  if (ending === "gave_up") return "gave up";
  if (game === "minesweeper") return score ? "won" : `lost, ${counted(detail, "cell")} open`;
  if (game === "robots") return score ? `${counted(moves, "move")}, best ${detail}` : "not solved";
  return counted(score, "shot");
}
