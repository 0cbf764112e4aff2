/** A run's shape on the wire, and how its game, scores and times are put into words. */

import { BASE } from "../core/api.js";

/** @typedef {"shots" | "win_rate" | "optimality"} Unit */
/** @typedef {{mean: number, low: number | null, high: number | null}} Estimate */
/** @typedef {{game: string, options: Record<string, any>, games: number}} Setup */

/**
 * @typedef {object} RunDetail
 * @property {string} id
 * @property {string} player
 * @property {string | null} label
 * @property {string | null} challenge
 * @property {string | null} seed
 * @property {number} played
 * @property {string} started
 * @property {string | null} deadline
 * @property {(Estimate & {unit: Unit, seconds: number}) | null} summary Null while it is in play.
 */

/** @typedef {Setup & RunDetail} Run */

const UNITS = { shots: "shots a game", win_rate: "of games won", optimality: "of optimal" };

/** @param {number} score @param {Unit} unit */
export function figure(score, unit) {
  return unit === "shots" ? score.toFixed(1) : `${(100 * score).toFixed(1)}%`;
}

/** @param {{mean: number, unit: Unit}} summary */
export function scoreOf({ mean, unit }) {
  return `${figure(mean, unit)} ${UNITS[unit]}`;
}

/** @param {Setup} setup */
export function gameTitle({ game }) {
  return game[0].toUpperCase() + game.slice(1);
}

/** @param {number} count */
export function games(count) {
  return `${count.toLocaleString("en")} ${count === 1 ? "game" : "games"}`;
}

/** @param {Run} run */
export function progressOf(run) {
  return `${run.played.toLocaleString("en")} of ${games(run.games)} played`;
}

/** Such as "200 games of Robots (hard)". @param {Setup} setup */
export function describe(setup) {
  const { rows, columns, mines, start, difficulty } = setup.options;
  const options = rows
    ? `${rows} × ${columns}, ${mines} mines, ${start.replace("_", "-")} start`
    : difficulty;
  return `${games(setup.games)} of ${gameTitle(setup)}${options ? ` (${options})` : ""}`;
}

/** In the reader's own time zone, which it names. @param {string} time */
export function localTime(time) {
  const moment = new Date(time);
  return moment.toLocaleString(undefined, {
    year: moment.getFullYear() === new Date().getFullYear() ? undefined : "numeric",
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  });
}

/** @param {number} seconds */
export function duration(seconds) {
  const [unit, length] =
    seconds < 120 ? ["second", 1] : seconds < 7200 ? ["minute", 60] : ["hour", 3600];
  const style = { unit, unitDisplay: /** @type {const} */ ("long"), maximumFractionDigits: 1 };
  return (seconds / length).toLocaleString("en", { style: "unit", ...style });
}

/** @param {string} id A run's. */
export function pageOf(id) {
  return `${BASE}/runs/${id}/page`;
}
