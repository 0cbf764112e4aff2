/** The tournament that is on, as one player stands in it. */

import { fetchTournament } from "./tables.js";

/** @import {Tournament} from "../core/wire.js" */

/** The latest tournament, until the host closes it. */
export async function openTournament() {
  const tournament = await fetchTournament();
  return tournament?.closed ? null : tournament;
}

/** @param {Tournament} tournament @param {string} name */
export function takesPart({ table, withdrawn }, name) {
  return table.some((row) => row.name === name) && !withdrawn.includes(name);
}
