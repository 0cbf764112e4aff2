/** How a run's games were spread. */

import { h } from "../core/dom.js";
import { card, hint } from "../core/parts.js";
import { WATERS } from "../fleet/ships.js";
import { games } from "./words.js";

/** @import {FleetGame} from "../core/wire.js" */
/** @import {Ended} from "./page.js" */
/** @import {Run} from "./words.js" */

const BIN_SHOTS = 5;

/** @param {Run} run @param {Ended[]} ended */
export function histogram(run, ended) {
  const { title, from, to, step, suffix, measure } = axisOf(run);
  const counts = Array.from({ length: Math.floor((to - from) / step) + 1 }, () => 0);
  for (const game of ended) counts[Math.floor((measure(game) - from) / step)]++;
  const most = Math.max(...counts);
  const bins = counts.map((count, index) => {
    const first = from + index * step;
    const range = first === to ? first : `${first} to ${Math.min(first + step - 1, to)}`;
    return { count, first, said: `${range}${suffix}: ${games(count)}` };
  });
  const bars = bins.map(({ count, first, said }, index) =>
    h(
      "div",
      { title: said, "--height": count / most },
      h("span", {
        class: "bar",
        "data-count": count || undefined,
        "data-most": index === counts.indexOf(most),
      }),
      h("span", { class: "from" }, first % (2 * step) === 0 && first),
    ),
  );
  const label = bins.flatMap(({ count, said }) => (count ? said : [])).join(". ");
  return card(
    "Spread of the games",
    h("div", { class: "histogram", role: "img", "aria-label": label }, bars),
    hint(title),
  );
}

/** @param {Run} run */
function axisOf({ game, options: { rows, columns, mines } }) {
  const percent = { from: 0, to: 100, step: 10, suffix: "%" };
  if (game === "minesweeper") {
    return {
      ...percent,
      title: "Games by the percentage of safe cells opened. The last bar is the games won.",
      measure: (/** @type {Ended} */ { detail }) => (100 * detail) / (rows * columns - mines),
    };
  }
  if (game === "robots") {
    return {
      ...percent,
      title:
        "Puzzles by their score, in percent. The last bar is those solved in the fewest moves.",
      measure: (/** @type {Ended} */ { score }) => 100 * score,
    };
  }
  return {
    from: 15, // No fleet has fewer cells.
    to: WATERS[/** @type {FleetGame} */ (game)].size ** 2,
    step: BIN_SHOTS,
    suffix: " shots",
    title: `Games by the shots that they took, in steps of ${BIN_SHOTS}.`,
    measure: (/** @type {Ended} */ { score }) => score,
  };
}
