/** A challenge and its results in words. */

import { games, localTime } from "../run/words.js";

/**
 * @typedef {object} Challenge
 * @property {string} id
 * @property {string} name
 * @property {keyof typeof GAMES} game
 * @property {Record<string, string | number>} options
 * @property {number} games
 * @property {keyof typeof UNITS} unit
 * @property {"upcoming" | "open" | "closed"} status
 * @property {string | null} opens
 * @property {string | null} closes
 * @property {number | null} time_limit
 * @property {number} attempts
 * @property {boolean} same_boards
 * @property {"public" | "private"} results
 */

/**
 * @typedef {object} Result
 * @property {string} name
 * @property {"absent" | "playing" | "finished"} status
 * @property {number} played
 * @property {number | null} mean
 * @property {number | null} low
 * @property {number | null} high
 * @property {number | null} rank
 * @property {number | null} best_rank
 * @property {number} attempts
 * @property {string | null} run
 */

export const GAMES = {
  battleship: "Battleship",
  critters: "Critters",
  minesweeper: "Minesweeper",
  robots: "Robots",
};

export const STARTS = {
  safe: "Safe first cell",
  opening: "First cell is a 0",
  no_guess: "No guessing needed",
};

export const UNITS = {
  shots: { title: "Shots", better: "Fewer shots are better.", factor: 1, sign: "" },
  win_rate: { title: "Won", better: "More wins are better.", factor: 100, sign: "%" },
  optimality: { title: "Optimality", better: "Higher is better.", factor: 100, sign: "%" },
};

/** What is played, such as "Robots, hard: 50 games". @param {Challenge} challenge */
export function taskOf({
  game,
  games: count,
  options: { rows, columns, mines, start, difficulty },
}) {
  const board = rows && `${rows} × ${columns} with ${mines} mines`;
  const opening = STARTS[/** @type {keyof typeof STARTS} */ (start)]?.toLowerCase();
  const parts = [GAMES[game], board, opening, difficulty].filter(Boolean);
  return `${parts.join(", ")}: ${games(count)}`;
}

/** When it opens and closes, in the reader's time zone. @param {Challenge} challenge */
export function scheduleOf({ status, opens, closes }) {
  const moment = (/** @type {string | null} */ time) => localTime(`${time}`);
  if (!closes) return status === "upcoming" ? `Opens ${moment(opens)}` : "Open, with no deadline";
  if (status === "upcoming") return `Opens ${moment(opens)}, and closes ${moment(closes)}`;
  return `${status === "open" ? "Open until" : "Closed"} ${moment(closes)}`;
}

/** @param {Result[]} results */
export function turnoutOf(results) {
  const count = (/** @type {Result["status"]} */ wanted) =>
    results.filter(({ status }) => status === wanted).length;
  return `${count("finished")} finished, ${count("playing")} playing, ${count("absent")} not started`;
}
