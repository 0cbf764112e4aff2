/** Replays an ended game of a run on that game's own board. */

import { h, set } from "../core/dom.js";
import { picture } from "../core/grid.js";
import { counted } from "../core/parts.js";
import { scrubber } from "../core/scrubber.js";
import { sea } from "../fleet/sea.js";
import { fleetOf } from "../fleet/ships.js";
import { neighbours, paint } from "../minesweeper/field.js";
import { replay } from "../robots/replay.js";

/** @import {FleetGame, Place} from "../core/wire.js" */
/** @import {Puzzle, Slide} from "../robots/puzzle.js" */
/** @import {Run} from "./words.js" */

const STEP_MS = 200;

/** @param {Run} run @param {{layout: any, moves: any[]}} game */
export function replayOf({ game, options }, { layout, moves }) {
  if (!layout) return withoutBoard(moves);
  if (game === "robots") return robots(layout, moves);
  if (game === "minesweeper")
    return minesweeper({ rows: options.rows, columns: options.columns }, layout, moves);
  return fleet(/** @type {FleetGame} */ (game), layout, moves);
}

/** @param {(Place | Slide)[]} moves */
function withoutBoard(moves) {
  const said = moves.map((move) =>
    Array.isArray(move) ? `[${move}]` : `${move.robot} ${move.direction}`,
  );
  return [
    h(
      "p",
      { class: "notice" },
      "Everyone in this challenge gets the same boards, so replays stay hidden until it closes.",
    ),
    h("p", {}, `The bot made ${counted(moves.length, "move")}.`),
    moves.length > 0 && h("pre", {}, said.join(", ")),
  ];
}

/** @param {FleetGame} game @param {{ships: Place[][]}} layout @param {Place[]} moves */
function fleet(game, { ships }, moves) {
  const water = sea(game, "The fleet");
  const [places, afloat] = [new Set(ships.flat().map(String)), fleetOf(game, ships.flat())];
  const shots = moves.map(([row, column]) => ({
    seat: 0,
    row,
    column,
    hit: places.has(`${[row, column]}`),
  }));
  const slider = scrubber("Replay", shots.length, STEP_MS, (count) =>
    water.draw(afloat, shots.slice(0, count)),
  );
  return h("div", { class: "replay" }, water.node, slider);
}

/** @param {{puzzle: Puzzle, optimal_moves: Slide[]}} layout @param {Slide[]} moves */
function robots({ puzzle, optimal_moves }, moves) {
  const solutions = Object.entries({ "The bot": moves, "The optimum": optimal_moves });
  const figures = solutions.map(([whose, slides]) =>
    replay(puzzle, [`${whose}: ${counted(slides.length, "move")}`], `${whose}’s replay`, slides),
  );
  return h("div", { class: "replays" }, figures);
}

/**
 * @param {{rows: number, columns: number}} shape
 * @param {{mines: Place[], opening: Place | null}} layout
 * @param {Place[]} moves
 */
function minesweeper(shape, layout, moves) {
  const cellAt = (/** @type {Place} */ [row, column]) => row * shape.columns + column;
  const mines = new Set(layout.mines.map(cellAt));
  const { node, cells } = picture(shape.columns, { class: "minefield" }, shape.rows);
  const around = cells.map((_, cell) => neighbours(cell, shape));
  const counts = around.map((near) => near.filter((cell) => mines.has(cell)).length);
  const scroller = h(
    "div",
    { class: "scroller", tabindex: 0, role: "group", "aria-label": "Minefield" },
    node,
  );

  /** @param {number} step */
  function draw(step) {
    const played = moves.slice(0, step).map(cellAt);
    const open = new Set(layout.opening ? [cellAt(layout.opening), ...played] : played);
    // A loop over a set also visits what is added on the way.
    for (const cell of open) {
      if (!counts[cell] && !mines.has(cell)) for (const near of around[cell]) open.add(near);
    }
    cells.forEach((element, cell) => {
      const [ifOpen, ifClosed] = mines.has(cell)
        ? ["exploded", step === moves.length ? "mine" : "closed"]
        : ["open", "closed"];
      const look = open.has(cell) ? ifOpen : ifClosed;
      set(paint(element, look, look === "open" ? counts[cell] : 0), {
        "data-latest": cell === played.at(-1),
      });
    });
    const safe = [...open].filter((cell) => !mines.has(cell)).length;
    set(node, {
      "aria-label": `${counted(safe, "safe cell")} open${safe < open.size ? ", and a mine" : ""}`,
    });
    showLatest();
  }

  /** On a narrow screen, the latest move may be out of sight. */
  function showLatest() {
    const latest = node.querySelector("[data-latest]")?.getBoundingClientRect();
    const { left, right } = scroller.getBoundingClientRect();
    if (latest && (latest.left < left || latest.right > right))
      scroller.scrollLeft += latest.left - (left + right) / 2;
  }

  new ResizeObserver(showLatest).observe(scroller);
  const slider = scrubber("Replay", moves.length, STEP_MS, draw);
  return h("div", { class: "replay", "--columns": shape.columns }, scroller, slider);
}
