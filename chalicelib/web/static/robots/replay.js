/** A solution on its board, with a slider to step through it. */

import { h } from "../core/dom.js";
import { scrubber } from "../core/scrubber.js";
import { board } from "./board.js";

/** @import {Child} from "../core/dom.js" */
/** @import {Puzzle, Slide} from "./puzzle.js" */

export const STEP_MS = 600;

/** @param {Puzzle} puzzle @param {Child[]} caption @param {string} label @param {Slide[]} moves */
export function replay(puzzle, caption, label, moves) {
  const drawing = board(puzzle);
  const slider = scrubber(label, moves.length, STEP_MS, (count) =>
    drawing.draw(moves.slice(0, count)),
  );
  return { node: h("figure", {}, h("figcaption", {}, caption), drawing.node, slider), drawing };
}
