/** The tournament that is on, as one player stands in it. */

import { fetchTournament } from "./tables.js";

/** @import {Tournament} from "../core/wire.js" */

/** @typedef {{players: (string | null)[], wins: number[], winner: string | null}} Tie */

/**
 * @typedef {object} TournamentDetail
 * @property {string} name
 * @property {string[]} withdrawn
 * @property {number} [best_of]
 * @property {string | null} [winner]
 * @property {Tie[][]} [bracket]
 */

/** @typedef {Tournament & TournamentDetail} OpenTournament */

/** The latest tournament, until the host closes it. */
export async function openTournament() {
  const tournament = /** @type {OpenTournament | null} */ (await fetchTournament());
  return tournament?.closed ? null : tournament;
}

/** @param {OpenTournament} tournament @param {string} name */
export function takesPart({ table, withdrawn }, name) {
  return table.some((row) => row.name === name) && !withdrawn.includes(name);
}
