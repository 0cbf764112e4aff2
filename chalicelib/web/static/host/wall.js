/** The host's choice of what the projector shows. */

import { BASE } from "../core/api.js";
import { h, quoted, redraw } from "../core/dom.js";
import { toast } from "../core/messages.js";
import { button, card, field, form, hint, row, select, submit } from "../core/parts.js";
import { GAMES } from "./words.js";

/** @import {Api} from "../core/api.js" */
/** @import {Attributes} from "../core/dom.js" */
/** @import {FleetGame, Tournament} from "../core/wire.js" */
/** @typedef {{show: string, game?: FleetGame | null, id?: string | null}} Screen */

const BINGOS_OFFERED = 20;

/** @param {Api} host @param {() => Promise<unknown>} refresh @param {Screen} screen */
async function putUp(host, refresh, screen) {
  await host.send("PUT", "/screen", screen);
  toast("It is on the wall.");
  await refresh();
}

/** @param {Api} host @param {() => Promise<unknown>} refresh @param {Screen} screen @param {string} [label] @param {Attributes} [attributes] */
export function wallButton(host, refresh, screen, label = "Put on the wall", attributes = {}) {
  const put = () => putUp(host, refresh, screen);
  return button(label, put, { "data-key": valueFor(screen), ...attributes });
}

/** @param {Api} host @param {() => Promise<unknown>} refresh */
export function wallCard(host, refresh) {
  const [now, choice] = [h("p"), h("div", { class: "field" })];
  const choosing = form(
    ({ screen }) => putUp(host, refresh, JSON.parse(screen)),
    row(choice, submit("Show it")),
  );
  return {
    node: card(
      "The wall",
      now,
      choosing,
      hint("For one match, press Wall beside it in a list of games. No player can change this."),
      row(h("a", { class: "button", href: `${BASE}/projector` }, "Open the projector")),
    ),
    /** @param {Tournament[]} tournaments @param {{id: string, name: string}[]} challenges */
    async load(tournaments, challenges) {
      /** @type {[Screen, {gameID: string, name: string}[]]} */
      const [screen, bingos] = await Promise.all([
        host.get("/screen"),
        host.get("/api/games", { limit: BINGOS_OFFERED }),
      ]);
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
      redraw(choice, [labels, current], () =>
        field("What to show", select(labels, current, { name: "screen", "data-key": "screen" })),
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
