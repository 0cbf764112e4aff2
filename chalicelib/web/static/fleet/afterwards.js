/** After a match, the host may still void it, and the opponent may ask for another. */

import { Poller } from "../core/live.js";
import { newestMatch } from "./match.js";
import { HOUSE } from "./ships.js";

/** @import {Match} from "../core/wire.js" */

const CHECK_SECONDS = 5;

/**
 * @param {Match} match One that has ended.
 * @param {() => Promise<unknown>} load Fetches and draws it.
 * @param {(isWaiting: boolean) => void} onRival Hears whether the opponent is waiting in a new match.
 */
export function followAfterwards({ game, players, you = 0 }, load, onRival) {
  new Poller(load, null); // A void is rare, so it is looked for only on waking.
  const rival = players[1 - you];
  if (rival === undefined || rival in HOUSE) return;
  const check = async () => onRival((await newestMatch(game, rival))?.status === "waiting");
  new Poller(check, CHECK_SECONDS);
}
