/** Follows a match, and puts it into words. */

import { api } from "../core/api.js";
import { h, quoted } from "../core/dom.js";
import { Live } from "../core/live.js";
import { counted } from "../core/parts.js";
import { WATERS } from "./ships.js";

/** @import {FleetGame, Match, MatchSummary, Shot} from "../core/wire.js" */

/** @type {Record<string, string>} */
const REASONS = {
  sunk: ": every cell was hit",
  fewest_shots: " on fewest shots",
  timeout: ": the clock ran out",
  resigned: " by resignation",
  shot_limit: ": the shot limit was passed",
  bad_placement: ": a layout was not legal",
};

/**
 * Follows a match until it ends. `load` fetches and draws it at any time, and throws if that fails.
 * @param {Match} first
 * @param {(match: Match) => void} draw
 * @param {{uuid?: string}} [own] Which of the reader's seats to show.
 */
export function follow(first, draw, own) {
  let match = first;
  let deadline = 0;
  const load = async () => take(await api.get(`/matches/${first.game}/${first.id}`, own));
  const live = new Live(first.reason ? null : first.socket, load, hear);

  /**
   * Two waiting seats can be merged into one match. Only a fetch says which seat is now ours.
   * @param {Match & {type: string}} frame
   */
  function hear(frame) {
    if (frame.type !== "match") return;
    if (frame.id === match.id) take(frame);
    else load().catch(() => live.refresh()); // A poller would wait for a hidden tab to show.
  }

  /** A frame is the spectator's view, so a player's own fields are carried over. @param {Match} news */
  function take(news) {
    if (news.version < match.version) return;
    match = { ...match, ...news };
    clearTimeout(deadline);
    if (match.seconds_left === null) live.stop();
    else deadline = live.expectDeadline(match.seconds_left);
    draw(match);
  }

  take(first);
  return Object.assign(live, { load });
}

/** @param {FleetGame} game @param {string} player @returns {Promise<MatchSummary | undefined>} */
export async function newestMatch(game, player) {
  return (await api.get("/matches", { game, limit: 1, player }))[0];
}

/** @param {MatchSummary} match */
export function watchAddress({ game, id }) {
  return `${api.base}/?watch=${game}/${id}#watch`;
}

/** @param {Match} match @param {number | undefined} seat */
export function shotsBy(match, seat) {
  return match.shots.filter((shot) => shot.seat === seat);
}

/** What follows "won" or "lost". @param {Match} match */
export function reasonOf(match) {
  return REASONS[match.reason ?? ""];
}

/** A seat that ended with no opponent was never a match. @param {MatchSummary} match */
export function isAbandoned({ status, players }) {
  return status === "finished" && players.length < 2;
}

/** @param {Match} match */
export function stateOf(match) {
  if (match.voided) return ["The host voided this match: ", quoted(match.voided)];
  if (match.status === "waiting") return ["Waiting for an opponent."];
  if (match.winner !== null) return [quoted(match.winner), ` won${reasonOf(match)}.`];
  if (match.reason) return ["The seat was given up before an opponent came."];
  return match.turn === null
    ? ["Both sides fire at will."]
    : [quoted(match.players[match.turn]), " to fire."];
}

/** @param {Match} match @param {Shot[]} shots Those fired at one side. */
export function damage(match, shots) {
  const cells = WATERS[match.game].lengths.reduce((sum, length) => sum + length);
  const sunk = shots.flatMap((shot) => shot.sunk ?? []);
  const hits = shots.filter((shot) => shot.hit).length;
  return h(
    "span",
    {},
    `${hits}/${cells} hit in ${counted(shots.length, "shot")}`,
    sunk.length > 0 && ` · sunk ${sunk.join(", ")}`,
  );
}
