/** The projector for a bingo game: its leaders, and each bingo as it is called. */

import { Followed, lineOf, scoreTable, wordsOf } from "../bingo/game.js";
import { h, quoted, redraw } from "../core/dom.js";
import { toast } from "../core/messages.js";
import { card, empty } from "../core/parts.js";
import { pagedTable } from "./paging.js";

/** @import {Bingo, Game} from "../bingo/game.js" */

const BINGOS_SHOWN = 5;

/** @param {Game} game */
export function bingoScreen(game) {
  const [leaders, called] = [
    pagedTable((/** @type {Game["scores"]} */ scores) => scoreTable(scores)),
    h("div"),
  ];
  const followed = new Followed(game, draw, (bingo) => toast("Bingo! ", quoted(bingo.name)));

  function draw() {
    const latest = followed.bingos.slice(-BINGOS_SHOWN).reverse();
    leaders.draw(followed.scores);
    redraw(called, latest, () =>
      latest.length ? h("ol", { class: "plain" }, latest.map(entry)) : empty("None yet."),
    );
  }

  draw();
  const ranking = h(
    "section",
    { class: "card ranking" },
    h("h2", {}, "Leaders"),
    leaders.node,
    leaders.paging,
  );
  return {
    content: [ranking, card("Bingos", called)],
    title: game.name,
    page: `/play/bingo?game=${game.gameID}`,
  };
}

/** @param {Bingo} bingo */
function entry(bingo) {
  const words = wordsOf(bingo);
  return h(
    "li",
    {},
    h("strong", {}, quoted(bingo.name)),
    `, ${lineOf(bingo)}`,
    bingo.verified && " ✓",
    h("p", { class: "soft small" }, words),
  );
}
