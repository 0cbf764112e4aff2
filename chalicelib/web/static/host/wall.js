/** The host's choice of what the projector shows. */

import { BASE } from "../core/api.js";
import { h, quoted, redraw } from "../core/dom.js";
import { toast } from "../core/messages.js";
import { button, card, field, form, hint, row, select, submit } from "../core/parts.js";
import { GAMES } from "./words.js";

/** @import {Bingo} from "./bingos.js" */
/** @import {Changes} from "./changes.js" */
/** @import {Attributes} from "../core/dom.js" */
/** @import {FleetGame, Tournament} from "../core/wire.js" */
/** @typedef {{show: string, game?: FleetGame | null, id?: string | null}} Screen */

/** @param {Changes} changes @param {Screen} screen */
async function putUp(changes, screen) {
  await changes.save("PUT", "/screen", screen);
  toast("It is on the wall.");
}

/** @param {Changes} changes @param {Screen} screen @param {string} [label] @param {Attributes} [attributes] */
export function wallButton(changes, screen, label = "Put on the wall", attributes = {}) {
  const put = () => putUp(changes, screen);
  return button(label, put, { "data-key": valueFor(screen), ...attributes });
}

/** @param {Changes} changes */
export function wallCard(changes) {
  /** The reader's own choice, until it is on the wall. Without one the list follows the wall. */
  let picked = "";
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
    picked = target.value;
  };
  const [now, choice] = [h("p"), h("div", { class: "field" })];
  const choosing = form(
    ({ screen }) => putUp(changes, JSON.parse(screen)),
    row(choice, submit("Show it")),
  );
  return {
    node: card(
      "The wall",
      now,
      choosing,
      hint("For one match, press Wall beside it in a list of games. No player can change this."),
      row(
        h(
          "a",
          { class: "button", href: `${BASE}/projector`, target: "_blank" },
          "Open the projector",
        ),
      ),
    ),
    /** @param {Screen} screen @param {Tournament[]} tournaments @param {{id: string, name: string}[]} challenges @param {Bingo[]} bingos */
    draw(screen, tournaments, challenges, bingos) {
      const labels = { [valueFor({ show: "auto" })]: "Automatic" };
      const offer = (/** @type {Screen} */ offered, /** @type {string} */ label) => {
        labels[valueFor(offered)] ??= label;
      };
      for (const { number, name } of tournaments)
        offer({ show: "tournament", id: `${number}` }, `Tournament: ${name}`);
      for (const { id, name } of challenges) offer({ show: "challenge", id }, `Challenge: ${name}`);
      for (const game of /** @type {FleetGame[]} */ (Object.keys(GAMES)))
        offer({ show: "standings", game }, `Practice standings: ${GAMES[game]}`);
      for (const { gameID, name } of bingos) offer({ show: "bingo", id: gameID }, `Bingo: ${name}`);
      offer(screen, nameOf(screen));

      const current = valueFor(screen);
      redraw(now, labels[current], () => ["Showing ", h("strong", {}, quoted(labels[current]))]);
      if (picked === current || !(picked in labels)) picked = "";
      const attributes = { name: "screen", "data-key": "screen", onchange };
      redraw(choice, [labels, current], () =>
        field("What to show", select(labels, picked || current, attributes)),
      );
    },
  };
}

/** The same text for the same choice, however it was written. @param {Screen} screen */
function valueFor({ show, game, id }) {
  return JSON.stringify({ show, game: game ?? undefined, id: id ?? undefined });
}

/** For a choice that is not among those offered. @param {Screen} screen */
function nameOf({ show, game, id }) {
  if (!id) return `The latest ${show}`;
  return `${game ? GAMES[game] : "The"} ${show} ${id}`;
}
