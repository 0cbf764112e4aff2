/** The same acts, in each game's own API. */

import { ApiError, queryOf } from "../core/api.js";
import { placeOf } from "../core/grid.js";
import { lastingId, stored } from "../core/memory.js";
import { cellName, WATERS } from "./ships.js";

/** @import {Api} from "../core/api.js" */
/** @import {FleetGame, Match} from "../core/wire.js" */
/** @import {Ship} from "./ships.js" */

/**
 * @typedef {object} Dialect
 * @property {(fleet: Ship[], opponent: string) => Promise<number>} join Gives the match's id.
 * @property {(match: Match) => Promise<unknown>} holdSeat Keeps a waiting seat from lapsing, and pairs it if it can.
 * @property {(match: Match) => string} [animal] Which one the reader plays, in Critters.
 * @property {(match: Match, row: number, column: number) => Promise<string | undefined>} fire Gives a remark, if any.
 */

/** @param {Api} api @param {FleetGame} game @param {string} name @param {boolean} isPrivate @returns {Dialect} */
export function dialect(api, game, name, isPrivate) {
  // In a private arena the key says who plays, and this label keeps a player's bots apart.
  if (game === "battleship") return battleship(api, isPrivate ? "browser" : name);
  return critters(api, isPrivate ? "browser" : `${lastingId("critters")}:${name}`);
}

/** @param {Api} api @param {string} user @returns {Dialect} */
function battleship(api, user) {
  const { size } = WATERS.battleship;
  return {
    async join(fleet, opponent) {
      const mark = (/** @type {number} */ cell) =>
        fleet.find((ship) => ship.includes(cell))?.length ?? "";
      const board = Array.from({ length: size }, (_, row) =>
        Array.from({ length: size }, (_, column) => mark(row * size + column)),
      );
      return (await api.send("POST", "/games/join", { user, board, opponent })).game_id;
    },
    holdSeat: (match) => api.get("/games/status", { user, game_id: match.id }),
    async fire(match, row, column) {
      await api.send("POST", "/games/fire", {
        user,
        game_id: match.id,
        shot: cellName(row, column),
      });
      return undefined;
    },
  };
}

/** @param {Api} api @param {string} uuid @returns {Dialect} */
function critters(api, uuid) {
  const { size } = WATERS.critters;
  // The seat does not always tell: when two waiting seats are merged, both stay the fox.
  const remembered = stored("critters:animal");
  /** @type {string | null} */
  let given = remembered.get();
  const animal = (/** @type {Match} */ match) => (match.you ? (given ?? "badger") : "fox");

  /** @param {string} name */
  function become(name) {
    given = name;
    remembered.set(name);
  }

  /** @param {Match} match @param {number[]} shot */
  async function shoot(match, shot) {
    const send = () => api.send("PUT", "/apis", { uuid, animal: animal(match), shot });
    try {
      return await send();
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "not_your_seat")) throw error;
      // The seat was taken on another device, so this one had to guess.
      become(animal(match) === "fox" ? "badger" : "fox");
      return send();
    }
  }

  return {
    animal,
    async join(fleet, opponent) {
      const { body, link } = await api.request(
        "GET",
        `/apis?${new URLSearchParams({ uuid, opponent })}`,
      );
      become(body.animal);
      const pieces = (/** @type {boolean} */ isVertical) =>
        fleet
          .filter((ship) => (ship[1] - ship[0] === size) === isVertical)
          .map((ship) => [ship.length, ...placeOf(ship[0], size)]);
      const positions = { vertical: pieces(true), horizontal: pieces(false) };
      await api.send("POST", `/apis/${body.animal}`, { uuid, positions }).catch((error) => {
        if (error.code !== "already_placed") throw error; // an unfinished match: go back to it
      });
      return Number(link?.pathname.split("/").at(-1));
    },
    // This GET is no mere read: repeated after the player has left, it would take a new seat.
    holdSeat: () => api.requestOnce("GET", `/apis?${queryOf({ uuid, opponent: "anyone" })}`),
    async fire(match, row, column) {
      const { result } = await shoot(match, [row, column]);
      return result === "AWOL"
        ? "Your opponent has not placed yet. That shot did not count."
        : undefined;
    },
  };
}
