/** /play/minesweeper. */

import { ApiError, api, inOrder } from "../core/api.js";
import { Clock } from "../core/clock.js";
import { fill, h, redraw, set } from "../core/dom.js";
import { placeOf } from "../core/grid.js";
import { Poller } from "../core/live.js";
import { fromAddress, keepInAddress, lastingId, stored } from "../core/memory.js";
import { explain, toast } from "../core/messages.js";
import { player, show, startGame } from "../core/page.js";
import { button, card, counted, field, form, hint, select, submit, tick } from "../core/parts.js";
import { minefield, neighbours } from "./field.js";

/** @import {Cell} from "./field.js" */

/**
 * @typedef {object} Game
 * @property {number} game_id
 * @property {number} rows
 * @property {number} columns
 * @property {number} mines
 * @property {string} start_time
 * @property {string} finish_time
 * @property {"on_going" | "WON" | "LOSE"} status
 * @property {Cell[][]} board
 */

/** @type {Record<string, {rows: number, columns: number, mines: number}>} */
const SIZES = {
  9: { rows: 9, columns: 9, mines: 10 },
  12: { rows: 12, columns: 12, mines: 24 },
  16: { rows: 16, columns: 16, mines: 40 },
  24: { rows: 24, columns: 24, mines: 99 },
  expert: { rows: 16, columns: 30, mines: 99 },
};
const USUAL = { size: "9", fair: true, no_guess: true, auto_flag: true };
const VERDICTS = { on_going: "", WON: "Cleared. You won!", LOSE: "That was a mine. You lost." };

const preferences = stored("minesweeper:options");
const table = h("div", { class: "stack" });
/** @type {Poller | undefined} */
let refetcher;

startGame("Minesweeper", async (about) => {
  const user = about.arena
    ? (await player(about, "Minesweeper")).name
    : `guest-${lastingId("guest")}`;
  const owner = about.arena ? user : (fromAddress("user") ?? user);
  const games = `/minesweeper/users/${encodeURIComponent(owner)}/games`;

  /** @param {Record<string, any>} options */
  async function deal(options) {
    const shape = { ...SIZES[options.size], rectangular: true };
    const game = await api.send("POST", games, { ...options, ...shape });
    preferences.set(options);
    keepInAddress("game", game.game_id);
    if (!about.arena) keepInAddress("user", owner);
    play(games, game);
  }

  const chosen = { ...USUAL, ...preferences.get() };
  const id = fromAddress("game");
  if (id) play(games, await api.get(`${games}/${encodeURIComponent(id)}`));
  else await deal(chosen).catch(offerToDeal);

  const sizes = Object.entries(SIZES).map(([size, { rows, columns, mines }]) => [
    size,
    `${size === "expert" ? "Expert: " : ""}${rows} × ${columns}, ${mines} mines`,
  ]);
  const isForced = about.arena?.fair ?? false;
  const options = form(
    async (values) => {
      await deal(values);
      table.scrollIntoView({ block: "nearest" });
    },
    field("Size", select(Object.fromEntries(sizes), chosen.size, { name: "size" })),
    h(
      "div",
      {},
      tick("Never need a guess", "no_guess", chosen.no_guess),
      tick("Flag the last mines for me", "auto_flag", chosen.auto_flag),
      tick("Fair: the API hides the mines", "fair", isForced || chosen.fair, {
        disabled: isForced,
      }),
    ),
    submit("New game"),
  );
  const help = hint(
    "Right-click, long-press or F flags a cell. Press a number whose mines are flagged to open the rest around it.",
  );
  show(
    h("h1", {}, "Minesweeper"),
    h("div", { class: "with-side" }, table, card("Next game", options, help)),
  );
});

/** A deal that got no answer may have been made, so only the reader repeats it. @param {unknown} error */
function offerToDeal(error) {
  if (!(error instanceof ApiError && error.isPassing)) throw error;
  const problem = h("p", { class: "problem" }, explain(error));
  fill(table, card("No game yet", problem, hint("Press New game to try again.")));
}

/** @param {string} games @param {Game} game */
function play(games, game) {
  const url = `${games}/${game.game_id}`;
  const [clock, queue] = [new Clock(), inOrder()];
  const [left, verdict] = [
    h("span", { class: "badge" }),
    h("p", { class: "headline verdict", role: "status" }),
  ];
  let isFlagging = false;
  const mode = button(
    "Flag mode",
    () => {
      isFlagging = !isFlagging;
      set(mode, { "aria-pressed": `${isFlagging}` });
    },
    { "aria-pressed": "false" },
  );
  const ground = minefield(
    game,
    (index) => move(() => (isFlagging && !at(index).is_revealed ? flag(index) : open(index))),
    (index) => move(() => flag(index)),
  );
  const at = (/** @type {number} */ index) => game.board.flat()[index];
  const poller = new Poller(() => queue(async () => draw(await api.get(url))), null);

  /** Each move looks at the board as the one before left it. @param {() => Promise<unknown>} make */
  function move(make) {
    queue(make).catch((error) => {
      toast(explain(error));
      poller.refresh();
    });
  }

  /** @param {"reveal" | "flag"} action @param {number} index */
  async function send(action, index) {
    if (game.status !== "on_going" || at(index).is_revealed) return;
    const [row, column] = placeOf(index, game.columns);
    draw(await api.send("POST", `${url}/${action}`, { row, column, flag: "red_flag" }));
  }

  /** @param {number} index */
  function flag(index) {
    return send("flag", index);
  }

  /** @param {number} index */
  async function open(index) {
    const { is_revealed, sourrounded_by } = at(index);
    const around = neighbours(index, game);
    const isSatisfied =
      is_revealed && around.filter((near) => at(near).flag).length === sourrounded_by;
    for (const target of isSatisfied ? around : [index]) {
      if (!at(target).flag) await send("reveal", target);
    }
  }

  /** @param {Game} next */
  function draw(next) {
    game = next;
    const cells = game.board.flat();
    const isOver = game.status !== "on_going";
    ground.draw(cells, game.status === "LOSE");
    fill(left, `${counted(game.mines - cells.filter((cell) => cell.flag).length, "mine")} left`);
    redraw(verdict, game.status, () => VERDICTS[game.status]);
    const until = isOver ? Date.parse(game.finish_time) : Date.now();
    clock.set((until - Date.parse(game.start_time)) / 1000, isOver ? 0 : 1);
  }

  refetcher?.stop();
  refetcher = poller;
  draw(game);
  fill(table, h("div", { class: "spread" }, left, clock.node, mode), ground.nodes, verdict);
}
