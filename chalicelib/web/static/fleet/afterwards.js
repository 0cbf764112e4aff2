/** After a match, the host may still void it, and the opponent may ask for another. */

import { Poller } from "../core/live.js";
import { newestMatch } from "./match.js";
import { HOUSE } from "./ships.js";

/** @import {Match} from "../core/wire.js" */

const CHECK_SECONDS = 3;
// After this, a page that is left open asks only when it wakes or the network returns.
const EAGER_MS = 5 * 60_000;

/**
 * @param {Match} match One that has ended.
 * @param {() => Promise<unknown>} load Fetches and draws it.
 * @param {(isWaiting: boolean) => void} onRival Hears whether the opponent is waiting in a new match.
 */
export function followAfterwards({ game, players, you = 0 }, load, onRival) {
  const rival = players[1 - you];
  const mayAskAgain = rival !== undefined && !(rival in HOUSE);
  const since = Date.now();

  async function check() {
    const [newest] = await Promise.all([mayAskAgain && newestMatch(game, rival), load()]);
    onRival(!!newest && newest.status === "waiting");
    if (Date.now() - since > EAGER_MS) poller.seconds = null;
  }

  const poller = new Poller(check, mayAskAgain ? CHECK_SECONDS : null);
}
