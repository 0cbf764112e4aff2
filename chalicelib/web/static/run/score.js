/** A finished run's score and interval, on one scale with scores that are known. */

import { h } from "../core/dom.js";
import { card, hint } from "../core/parts.js";
import { duration, figure, games, scoreOf } from "./words.js";

/** @import {Estimate, Run, Unit} from "./words.js" */
/** @typedef {Estimate & {name: string, text?: string}} Mark */

/** @type {Record<string, Record<string, number>>} Mean shots, from docs/measurements.md. */
const HOUSE = {
  battleship: { hard: 43.9, medium: 51.2, easy: 95.4 },
  critters: { hard: 43.8, medium: 47.3, easy: 61.0 },
};

/** @type {Record<string, {mean: number, text?: string}>} By rows, columns, mines and start. */
const BEST_SOLVERS = {
  "9,9,10,safe": { mean: 0.917 },
  "16,16,40,safe": { mean: 0.782 },
  "16,30,99,safe": { mean: 0.405, text: "40–41%" },
};

/** @param {Run} run */
export function scoreCard(run) {
  const summary = /** @type {NonNullable<Run["summary"]>} */ (run.summary);
  const { low, high, unit, seconds } = summary;
  const [known, source] = knownScores(run);
  const forfeited = run.games - run.played;
  return card(
    "Score",
    h(
      "div",
      {},
      h("p", { class: "score" }, scoreOf(summary)),
      h(
        "p",
        {},
        low === null || high === null
          ? "An interval needs at least 30 games."
          : `95% interval: ${figure(low, unit)} to ${figure(high, unit)}.`,
        ` The run took ${seconds < 1 ? "under a second" : duration(seconds)}.`,
      ),
    ),
    forfeited > 0 &&
      h("p", { class: "notice" }, `${games(forfeited)} never ended, and got the worst score.`),
    scale([{ ...summary, name: "This run" }, ...known], unit),
    hint(`${unit === "shots" ? "Lower" : "Higher"} is better. ${source}`),
  );
}

/** @param {Run} run @returns {[Mark[], string]} The scores, and where they come from. */
function knownScores({ game, options: { rows, columns, mines, start } }) {
  const exact = { low: null, high: null };
  if (game in HOUSE) {
    const levels = Object.entries(HOUSE[game]);
    return [
      levels.map(([level, mean]) => ({ name: `House: ${level}`, mean, ...exact })),
      "Each of the house’s levels was measured on 2,000 games.",
    ];
  }
  if (game === "robots") {
    return [
      [{ name: "The optimum", mean: 1, ...exact }],
      "A puzzle scores the fewest moves possible, divided by the moves made.",
    ];
  }
  const best = BEST_SOLVERS[`${[rows, columns, mines, start]}`];
  if (!best)
    return [[], "Published scores exist only for the three standard levels with a safe start."];
  return [
    [{ name: "Published best", ...best, ...exact }],
    "The best solvers, MineSweeperProb and JSMinesweeper, start in a corner.",
  ];
}

/** @param {Mark[]} marks The run's own comes first. @param {Unit} unit */
function scale(marks, unit) {
  const ends = marks.flatMap(({ mean, low, high }) => [low ?? mean, high ?? mean]);
  const [from, to] =
    unit === "shots"
      ? [10 * Math.floor((Math.min(...ends) - 1) / 10), 10 * Math.ceil(Math.max(...ends) / 10)]
      : [0, 1];
  const along = (/** @type {number} */ score) =>
    Math.min(Math.max((score - from) / (to - from), 0), 1);
  const bestFirst = marks.toSorted((a, b) => (a.mean - b.mean) * (unit === "shots" ? 1 : -1));
  const lines = bestFirst.map((mark) => {
    const { name, mean, low, high, text } = mark;
    const place = {
      "--mean": along(mean),
      "--low": along(low ?? mean),
      "--high": along(high ?? mean),
    };
    return h(
      "li",
      { class: mark === marks[0] && "own" },
      h("span", {}, name),
      h("span", { class: "track", ...place }),
      h("span", {}, text ?? figure(mean, unit)),
    );
  });
  const ticks = [from, to].map((end) => h("span", {}, figure(end, unit).replace(".0", "")));
  const axis = h("li", { class: "axis", "aria-hidden": "true" }, h("span", {}, ticks));
  return h("ul", { class: "scale" }, lines, axis);
}
