/** A tournament as the host's page reads it, and what the page says before changing one. */

/** @import {FleetGame, Standing} from "../core/wire.js" */

/** @typedef {"wins" | "head_to_head" | "shots"} Criterion */
/** @typedef {Standing & {rank: number, owes: number, decided_by: Criterion | null, tiebreak_shots: number | null}} Row */
/** @typedef {{players: (string | null)[], wins: number[], winner: string | null}} Tie */

/**
 * @typedef {object} Tournament
 * @property {number} number
 * @property {string} name
 * @property {"round_robin" | "knockout"} kind
 * @property {FleetGame} game
 * @property {"running" | "finished"} status
 * @property {boolean} closed
 * @property {number} played
 * @property {number} total
 * @property {number} games_per_pair
 * @property {number | null} game_clock
 * @property {Row[]} table
 * @property {string[]} withdrawn
 * @property {string | null} [winner]
 * @property {Tie[][]} [bracket]
 */

export const GAMES = { battleship: "Battleship", critters: "Critters" };
export const KINDS = { round_robin: "Round robin", knockout: "Knockout" };

/** Its table looks final, yet the host can still change it. @param {Tournament | null} tournament */
export function isFinishedButOpen(tournament) {
  return tournament?.status === "finished" && !tournament.closed;
}

/** @param {Tournament | null} tournament */
export function finishedWarning(tournament) {
  if (!isFinishedButOpen(tournament)) return "";
  return `${tournament?.name} has finished. This changes its final table, and may change who won.`;
}

/** @param {string} question @param {Tournament} tournament The one that would change. */
export function agreesTo(question, tournament) {
  return confirm(`${question}\n\n${finishedWarning(tournament)}`.trim());
}

/** @param {Tournament} tournament */
export function effectOfLeaving({ kind }) {
  return kind === "knockout"
    ? "In the knockout their rival goes through, and they cannot come back."
    : "Their tournament games are annulled until you bring them back.";
}
