/** After a match, the host may still void it, and the opponent may ask for another. */

import { Poller } from "../core/live.js";
import { newestMatch } from "./match.js";
import { HOUSE } from "./ships.js";

/** @import {Match} from "../core/wire.js" */

const CHECK_SECONDS = 5;
const VOID_SECONDS = 10;

/**
 * @param {Match} match One that has ended.
 * @param {() => Promise<unknown>} load Fetches and draws it.
 * @param {(isWaiting: boolean) => void} onRival Hears whether the opponent is waiting in a new match.
 */
export function followAfterwards({ game, players, tournament, you = 0 }, load, onRival) {
  // Outside a tournament a void is rare and costs no game, so it is looked for only on waking.
  new Poller(load, tournament ? VOID_SECONDS : null);
  const rival = players[1 - you];
  if (rival === undefined || rival in HOUSE) return;
  const check = async () => onRival((await newestMatch(game, rival))?.status === "waiting");
  new Poller(check, CHECK_SECONDS);
}
