/** Where a room's page is, and which room the reader is in the middle of. */

import { BASE, queryOf } from "../core/api.js";
import { h, quoted } from "../core/dom.js";
import { stored } from "../core/memory.js";
import { row } from "../core/parts.js";
import { forgetGame, rememberGame } from "../core/unfinished.js";

const lastRoom = stored("robots:last");

/** @param {string} room */
export function pageOf(room) {
  return `/play/robots?${queryOf({ room })}`;
}

/** @param {string} roomId @param {string} you */
export function rememberRoom(roomId, you) {
  lastRoom.set({ roomId, you });
  rememberGame("robots", `the Robots room ${roomId}`);
}

/** @param {string} roomId */
export function forgetRoom(roomId) {
  if (lastRoom.get()?.roomId !== roomId) return;
  lastRoom.set(null);
  forgetGame("robots");
}

/** The lobby lists no empty room at first, and the reader's own is empty while they are here. @param {string} you */
export function wayBack(you) {
  const last = lastRoom.get();
  if (last?.you !== you) return null;
  const href = BASE + pageOf(last.roomId);
  return row(h("a", { class: "button primary", href }, "Back to ", quoted(last.roomId)));
}
