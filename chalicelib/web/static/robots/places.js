/** Where a room's page is, and which room the reader is in the middle of. */

import { BASE, queryOf } from "../core/api.js";
import { h, quoted } from "../core/dom.js";
import { row } from "../core/parts.js";
import { addressOfGame, forgetGame, rememberGame } from "../core/unfinished.js";

/** @param {string} room */
export function pageOf(room) {
  return `/play/robots?${queryOf({ room })}`;
}

/** @param {string} roomId */
export function rememberRoom(roomId) {
  rememberGame("robots", `the Robots room ${roomId}`);
}

/** @param {string} roomId */
export function forgetRoom(roomId) {
  if (lastRoom()?.toLowerCase() === roomId.toLowerCase()) forgetGame("robots");
}

/** The lobby lists no empty room at first, and the reader's own is empty while they are here. */
export function wayBack() {
  const room = lastRoom();
  if (!room) return null;
  const href = BASE + pageOf(room);
  return row(h("a", { class: "button primary", href }, "Back to ", quoted(room)));
}

function lastRoom() {
  return new URL(addressOfGame("robots") ?? "", location.origin).searchParams.get("room");
}
