/** A match by link is played in an arena that has room for two, and no host to see their ships. */

import { api, ROOT } from "../core/api.js";
import { createArena } from "../core/arenas.js";
import { h, quoted } from "../core/dom.js";
import { Poller } from "../core/live.js";
import { panel, player, show } from "../core/page.js";
import { hint, row } from "../core/parts.js";
import { newestMatch, watchAddress } from "./match.js";
import { WATERS } from "./ships.js";

/** @import {About, Arena, FleetGame, MatchSummary} from "../core/wire.js" */

const SETTINGS = { host: false, max_players: 2, fair: true, turn_clock: 600 };
const CHECK_SECONDS = 5;

export const FRIENDS_COUNT_SHOTS = SETTINGS.fair;

/** @param {Arena | null} arena */
export function isForFriends(arena) {
  return arena?.host === SETTINGS.host && arena.max_players === SETTINGS.max_players;
}

/** The new arena's API, with this player signed in. @param {FleetGame} game @param {string} username @param {string} [operatorKey] */
export async function createForFriends(game, username, operatorKey) {
  const name = `${WATERS[game].title} between friends`;
  const arena = await createArena({ name, ...SETTINGS }, operatorKey);
  await arena.send("POST", "/api/login", { username });
  return arena;
}

/** The other one's name, once they have taken a seat. @param {FleetGame} game @param {string} own */
export async function findFriend(game, own) {
  /** @type {MatchSummary[]} */
  const matches = await api.get("/matches", { game });
  return matches.flatMap(({ players }) => players).find((name) => name !== own);
}

/** @param {Arena} arena */
export function termsOfLink({ expires, turn_clock }) {
  const day = new Date(expires).toLocaleDateString("en", { day: "numeric", month: "long" });
  return `The link works until ${day}, so you can leave and come back. Once the match has begun, whoever makes no move for ${Math.round(turn_clock / 60)} minutes loses.`;
}

/** The reader, once they have given a name. A third visitor is offered the match to watch. @param {About} about @param {FleetGame} game */
export async function admit(about, game) {
  const { title } = WATERS[game];
  if (about.you || !isForFriends(about.arena)) return player(about, title);
  let shown = "";

  /** @param {About} latest */
  async function turnAwayIfFull({ arena, you }) {
    if (you || !arena || arena.players < arena.max_players) return;
    const match = await newestMatch(game);
    if (checker.isStopped || shown === JSON.stringify([match])) return;
    shown = JSON.stringify([match]);
    show(noRoom(game, match));
  }

  const checker = new Poller(async () => turnAwayIfFull(await api.get("/about")), CHECK_SECONDS);
  await turnAwayIfFull(about);
  if (shown) return /** @type {Promise<never>} */ (new Promise(() => {}));
  return player(about, title).finally(() => checker.stop());
}

/** @param {FleetGame} game @param {MatchSummary | undefined} match */
function noRoom(game, match) {
  const paired = match?.players.length === 2 && match;
  const isOn = paired && paired.status === "playing";
  return panel(
    isOn ? "This match is under way" : "This link has its two players",
    paired
      ? h(
          "p",
          {},
          [quoted(paired.players[0]), " and ", quoted(paired.players[1])],
          isOn ? ` are playing ${WATERS[game].title}.` : " have finished their match.",
        )
      : h("p", {}, "You can watch from here once their match begins."),
    row(
      paired &&
        h("a", { class: "button primary", href: watchAddress(paired) }, isOn ? "Watch" : "Replay"),
      h("a", { class: "button", href: `${ROOT}/play/${game}` }, "Start a game of your own"),
    ),
    hint("If you are one of the two, use “Open on another device” where you joined."),
  );
}
