/** A round robin's table, with what decided each place, and a knockout's bracket. */

import { h, quoted } from "../core/dom.js";
import { hint, table } from "../core/parts.js";

/** @import {Row, Tie, Tournament} from "../core/wire.js" */

const LAST_ROUNDS = ["Final", "Semi-finals", "Quarter-finals"];

/** @param {Tournament} tournament */
export function leagueTable({ table: rows }) {
  const cells = rows.map((row, at) => [
    rankOf(row, rows),
    [quoted(row.name), tieBreak(row, rows[at + 1])],
    row.won,
    row.played,
    row.owes,
  ]);
  return [
    table(["#Rank", "Player", "#Won", "#Played", "#Left"], cells),
    hint(
      "Wins decide, then the games among those who are level, then the fewest shots a win. ",
      "A win by resignation or on time counts as if every remaining shot had hit.",
    ),
  ];
}

/** A shared place is marked "=". @param {Row} row @param {Row[]} rows */
export function rankOf(row, rows) {
  const isShared = rows.some((other) => other !== row && other.rank === row.rank);
  return `${isShared ? "=" : ""}${row.rank}`;
}

/** What put a row above the next, where wins did not. @param {Row} row @param {Row} [below] */
function tieBreak(row, below) {
  if (!below || !row.decided_by || row.decided_by === "wins") return null;
  const shots = (/** @type {Row} */ { tiebreak_shots }) => tiebreak_shots ?? "none";
  const words = {
    head_to_head: "Ahead on head to head",
    shots: `Ahead on shots, ${shots(row)} to ${shots(below)}`,
  };
  return hint(words[row.decided_by]);
}

/** @param {Tie[][]} rounds */
export function bracketOf(rounds) {
  const columns = rounds.map((ties, at) =>
    h(
      "div",
      { class: "round" },
      h("h4", {}, LAST_ROUNDS[rounds.length - 1 - at] ?? `Round of ${2 * ties.length}`),
      h(
        "ol",
        { class: "plain" },
        ties.map((tie) => tieOf(tie, at === 0 ? "Bye" : "To be decided")),
      ),
    ),
  );
  return h("div", { class: "bracket" }, columns);
}

/** @param {Tie} tie @param {string} nobody What an empty place means in this round. */
function tieOf({ players, wins, winner }, nobody) {
  const sides = players.map((name, seat) =>
    h(
      "div",
      { class: name && name === winner ? "through" : (!name || !!winner) && "soft" },
      name ? quoted(name) : h("i", {}, nobody),
      name && name === winner && h("span", { class: "spoken" }, " won "),
      players.every(Boolean) && h("span", {}, wins[seat]),
    ),
  );
  return h("li", { class: "tie" }, sides);
}
