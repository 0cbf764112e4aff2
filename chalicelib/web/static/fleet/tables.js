/** The practice standings as a table, and the latest tournament and its progress. */

import { api } from "../core/api.js";
import { quoted } from "../core/dom.js";
import { empty, table } from "../core/parts.js";
import { WATERS } from "./ships.js";

/** @import {Standing, Tournament} from "../core/wire.js" */

/** @returns {Promise<Tournament | null>} */
export function fetchTournament() {
  return api.get("/tournament", { optional: "true" });
}

/** @param {Standing[]} rows */
export function standingsTable(rows) {
  if (!rows.length) return empty("No results yet.");
  return table(
    ["Player", "#Won", "#Played", "#Shots"],
    rows.map((row) => [quoted(row.name), row.won, row.played, mean(row)]),
  );
}

/** @param {Tournament} tournament */
export function progressOf({ game, status, played, total }) {
  return `${WATERS[game].title}: ${played} of ${total} games played${status === "finished" ? ". Finished" : ""}`;
}

/** @param {Standing} row */
function mean({ mean_shots }) {
  return mean_shots?.toFixed(1) ?? "–";
}
