/** /play/robots. */

import { api, BASE } from "../core/api.js";
import { Clock } from "../core/clock.js";
import { fill, h, quoted, redraw } from "../core/dom.js";
import { fromAddress, stored } from "../core/memory.js";
import { panel, player, show, startGame } from "../core/page.js";
import { button, card, counted, empty, invitation, loading, row, table } from "../core/parts.js";
import { badge } from "./board.js";
import { lobby, pageOf } from "./lobby.js";
import { results } from "./results.js";
import { Followed } from "./room.js";
import { solving } from "./solving.js";

/** @import {Game, Room} from "./room.js" */

const thisTabsRoom = stored("robots:room", { thisTab: true });

startGame("Robots", async (about) => {
  const { name } = await player(about, "Robots");
  const roomId = fromAddress("room");
  if (!roomId) return lobby();
  /** @type {Room} */
  const room = await api.get(`/rooms/${encodeURIComponent(roomId)}`);
  if (!room.players.includes(name)) return play(room, name);
  // After a reload, the other socket is this tab's own, not yet found to be closed.
  if (thisTabsRoom.get() === room.roomId) return takeOver(room, name);
  return offerToTakeOver(
    room,
    name,
    "You are already in this room, in another tab or on another device.",
  );
});

/** @param {Room} room @param {string} you @param {string} why */
function offerToTakeOver(room, you, why) {
  thisTabsRoom.set(null);
  show(
    panel(
      "Robots",
      h("p", { role: "alert" }, why),
      row(button("Play here instead", () => takeOver(room, you), { class: "primary" })),
    ),
  );
}

/** @param {Room} room @param {string} you */
async function takeOver(room, you) {
  await api.send("POST", `/rooms/${encodeURIComponent(room.roomId)}/eject`);
  play(room, you);
}

function showDeleted() {
  thisTabsRoom.set(null);
  show(
    panel(
      "Robots",
      h("p", { role: "alert" }, "This room has been deleted."),
      row(h("a", { class: "button", href: `${BASE}/play/robots` }, "Other rooms")),
    ),
  );
}

/** @param {Room} first @param {string} you */
function play(first, you) {
  const followed = new Followed(
    first,
    draw,
    () =>
      offerToTakeOver(first, you, "You are now playing somewhere else, so this tab has stopped."),
    showDeleted,
  );
  const [headline, clock] = [h("p", { class: "headline", role: "status" }), new Clock()];
  const [stage, next, round] = [h("div", {}, loading()), h("div"), h("span", { class: "badge" })];
  const [scores, outcome] = [h("div"), h("div", { role: "status" })];
  /** @type {ReturnType<typeof results> | undefined} */
  let finished;

  async function deal() {
    await api.send("POST", `${followed.url}/games`);
    await followed.live.refresh();
  }

  /** @param {Game} game */
  function stageFor(game) {
    finished = game.game.status === "finished" ? results(game, followed, you) : undefined;
    const submit = (/** @type {object[]} */ moves) =>
      api.send("POST", `${followed.gameUrl}/solution`, { moves });
    return finished?.node ?? solving(game.gameId, game.puzzle, submit);
  }

  function draw() {
    const { room, game } = followed;
    if (room.gameId && !game) return;
    const isPlaying = game?.game.status === "playing";
    const before = stage.firstChild;
    redraw(stage, [game?.gameId, isPlaying], () =>
      game ? stageFor(game) : empty("No board yet. Deal one when everyone is here."),
    );
    const focused = document.activeElement;
    const isFocusFree = focused?.matches("body, [data-rest]") || next.contains(focused);
    if (stage.firstChild !== before && isFocusFree)
      stage.querySelector("[role=application]")?.closest("div")?.focus({ preventScroll: true });
    if (game) finished?.draw(game);
    clock.set(isPlaying ? Math.ceil((followed.due - Date.now()) / 1000) : null);
    fill(round, game && `Round ${game.round} of ${room.rounds}`);
    redraw(headline, [game?.gameId, game?.game.phase], () => game && stateOf(game));
    const isOver = Object.values(room.wins).reduce((sum, wins) => sum + wins, 0) >= room.rounds;
    redraw(
      next,
      [isPlaying, isOver, !game],
      () =>
        !isPlaying &&
        button(isOver ? "New match" : game ? "Next board" : "Deal a board", deal, {
          class: "primary",
        }),
    );
    redraw(outcome, [isOver, room.lastWinners], () => isOver && matchResult(room.lastWinners));
    redraw(scores, [followed.scores, room.players, room.wins], () => scoreTable(followed, you));
  }

  thisTabsRoom.set(first.roomId);
  const sharing = h(
    "details",
    { class: "card" },
    h("summary", {}, "Invite others"),
    h("div", { class: "stack" }, invitation("Link to this room", pageOf(first.roomId))),
  );
  show(
    h("div", { class: "spread" }, h("h1", {}, "Robots: ", quoted(first.roomId)), round),
    h(
      "div",
      { class: "with-side" },
      h(
        "div",
        { class: "stack" },
        outcome,
        h("div", { class: "spread lead" }, headline, clock.node, next),
        stage,
      ),
      h("div", { class: "stack" }, card("Scores", scores), sharing),
    ),
  );
}

/** @param {Game} game */
function stateOf({ game: { phase }, puzzle: { goal }, winner, reason }) {
  const task = [badge(goal.robot), ` ${goal.robot} to the star `, badge(goal.robot, "goal")];
  if (phase === "thinking") return task;
  if (phase === "countdown") return [...task, " Solved: beat it!"];
  const why = reason === "abandoned" ? "The others have left. " : "";
  return winner ? [why, quoted(winner), " wins the round."] : [`${why}Nobody solved it.`];
}

/** @param {string[]} winners */
function matchResult(winners) {
  const names = winners.flatMap((name, at) => [at > 0 && " and ", quoted(name)]);
  return h(
    "p",
    { class: "notice headline" },
    names,
    winners.length > 1 ? " share the match." : " wins the match!",
  );
}

/** @param {Followed} followed @param {string} you */
function scoreTable({ scores, room }, you) {
  const wins = new Map(Object.entries(room.wins));
  const best = new Map(scores.map(({ player, score }) => [player, score]));
  const names = [...new Set([...best.keys(), ...room.players, ...wins.keys(), you])];
  const rows = names.map((name) => [
    quoted(name),
    best.has(name) ? counted(best.get(name) ?? 0, "move") : "–",
    wins.get(name) ?? 0,
  ]);
  return table(["Player", "#Best", "#Wins"], rows, names.indexOf(you));
}
