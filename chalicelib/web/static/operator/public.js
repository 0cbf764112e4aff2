/** The public arena: its bingos, rooms, matches and players. */

import { queryOf, ROOT } from "../core/api.js";
import { h, quoted } from "../core/dom.js";
import { runJob } from "../core/jobs.js";
import { card, counted, hint } from "../core/parts.js";
import { byName, entry, entryButton, pagedList } from "./list.js";
import { follow } from "./progress.js";

/** @import {Api} from "../core/api.js" */
/** @import {MatchSummary} from "../core/wire.js" */

const DESTRUCTIVE = { isDestructive: true };

/** @param {Api} api */
export function publicArena(api) {
  const bingos = pagedList(api, "/api/games", {}, ({ gameID, name, status }) =>
    entry(
      h(
        "a",
        { href: `${ROOT}/play/bingo?${queryOf({ game: gameID })}`, target: "_blank" },
        quoted(name),
      ),
      `${gameID} · ${status}`,
      entryButton("Delete", name, () => deleteBingo(gameID, name), DESTRUCTIVE),
    ),
  );
  const rooms = pagedList(api, "/rooms", {}, ({ roomId, players }) =>
    entry(
      quoted(roomId),
      `${counted(players.length, "player")} connected`,
      entryButton("Delete", roomId, () => deleteRoom(roomId), DESTRUCTIVE),
    ),
  );
  const [battleship, critters] = ["battleship", "critters"].map((game) =>
    pagedList(api, "/matches", { game }, match),
  );

  /** @param {MatchSummary} summary */
  function match({ id, players, status }) {
    const names = players.flatMap((name, at) => [at > 0 && " against ", quoted(name)]);
    return entry(names, `Match ${id} · ${status}`);
  }

  /** @param {[string, string]} verbs @param {string} name @param {string} path */
  function remove(verbs, name, path) {
    return follow(verbs, name, async (onProgress) => {
      await runJob(api, "DELETE", path, undefined, onProgress);
      await Promise.all([bingos, rooms, battleship, critters].map((list) => list.reload()));
    });
  }

  /** @param {string} id @param {string} name */
  async function deleteBingo(id, name) {
    if (confirm(`Delete the bingo “${name}” and its cards, for good?`))
      await remove(["Deleting", "Deleted"], name, `/api/games/${encodeURIComponent(id)}`);
  }

  /** @param {string} name */
  async function deleteRoom(name) {
    const after = name.toLowerCase() === "default" ? " An empty one takes its place." : "";
    if (confirm(`Delete the room “${name}” and its games, for good?${after}`))
      await remove(["Deleting", "Deleted"], name, `/rooms/${encodeURIComponent(name)}`);
  }

  /** @param {string} name */
  async function erasePlayer(name) {
    if (confirm(`Erase the public player “${name}”, for good?`))
      await remove(["Erasing", "Erased"], name, `/players/${encodeURIComponent(name)}?erase=true`);
  }

  return [
    card(
      "Erase a public player",
      byName("Player’s name", "Erase player", erasePlayer),
      hint(
        "Their login and solo games go, and they become anonymous in the games that they shared. ",
        "Check the spelling: a name that is never found is reported as erased too.",
      ),
    ),
    h(
      "div",
      { class: "halves" },
      card(
        "Public bingos",
        bingos.node,
        byName("A bingo’s id", "Delete bingo", (id) => deleteBingo(id, id)),
      ),
      card("Public rooms", rooms.node, byName("A room’s name", "Delete room", deleteRoom)),
      card("Public Battleship matches", battleship.node),
      card("Public Critters matches", critters.node),
    ),
  ];
}
