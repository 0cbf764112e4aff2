/** Voiding one game with a reason, or all those just lost on time. */

import { ApiError } from "../core/api.js";
import { fill, h, quoted } from "../core/dom.js";
import { explain, toast } from "../core/messages.js";
import { counted, form, hint, input, row, submit } from "../core/parts.js";
import { sendOnce } from "./changes.js";
import { openDialog } from "./dialog.js";
import { finishedWarning } from "./words.js";

/** @import {Api} from "../core/api.js" */
/** @import {Game} from "./games.js" */
/** @import {Tournament} from "../core/wire.js" */

const TOGETHER_MINUTES = 10;

/** @param {Api} host @param {() => Promise<unknown>} refresh @param {Game} game */
export async function voidOne(host, refresh, game) {
  const warning = await warningFor(host, game.tournament);
  const dialog = openDialog(`Void game ${game.id}`, (cancel) =>
    form(
      async ({ reason }) => {
        await sendVoid(host, game, reason);
        dialog.close();
        await refresh();
      },
      h("p", {}, pairOf(game)),
      hint(
        game.tournament ? "The pair plays it again. " : "It leaves the standings. ",
        "If it is still being played, both bots are told that they lost.",
      ),
      warning,
      input("Reason, which everyone can read", { name: "reason", maxlength: 200 }),
      row(submit("Void the game"), cancel),
    ),
  );
}

/** @param {Api} host @param {() => Promise<unknown>} refresh @param {Game[]} games One tournament's, newest first. */
export async function replayTimeouts(host, refresh, games) {
  const lost = games.filter(({ status, reason }) => status === "finished" && reason === "timeout");
  if (!lost.length) return toast("No game in the table was lost on time.");
  const endOf = (/** @type {Game} */ { ended }) => Date.parse(ended ?? "");
  const since = Math.max(...lost.map(endOf)) - TOGETHER_MINUTES * 60_000;
  const warning = await warningFor(host, lost[0].tournament);
  const offer = (/** @type {Game} */ game) =>
    h(
      "label",
      { class: "tick" },
      h("input", { type: "checkbox", name: game.id, checked: endOf(game) >= since }),
      h(
        "span",
        {},
        `Game ${game.id}: `,
        quoted(game.players.find((name) => name !== game.winner) ?? ""),
        " lost to ",
        quoted(game.winner ?? ""),
        ` at ${new Date(endOf(game)).toLocaleTimeString(undefined, { timeStyle: "short" })}`,
      ),
    );

  /** @param {Record<string, boolean>} ticked */
  async function replay(ticked) {
    const chosen = lost.filter(({ id }) => ticked[id]);
    if (!chosen.length) throw new ApiError({ message: "Tick at least one game", status: 400 });
    /** @type {HTMLElement[]} */
    const refusals = [];
    // Newest first, as a knockout's earlier game can be voided only once the later ones are.
    for (const game of chosen)
      await sendVoid(host, game, "timeout").catch((error) =>
        refusals.push(h("li", {}, `Game ${game.id}, `, pairOf(game), `: ${explain(error)}`)),
      );
    const outcome = `${counted(chosen.length - refusals.length, "game")} will be played again.`;
    dialog.close();
    await refresh();
    if (!refusals.length) return toast(outcome);
    openDialog("Some games were not voided", (close) => [
      h("p", {}, outcome),
      h("ul", { class: "plain" }, refusals),
      row(fill(close, "Close")),
    ]);
  }

  const dialog = openDialog("Replay games lost on time", (cancel) =>
    form(
      replay,
      h("div", {}, lost.map(offer)),
      hint(`Those within ${TOGETHER_MINUTES} minutes of the last are ticked. Each is voided.`),
      warning,
      row(submit("Replay these games"), cancel),
    ),
  );
}

/** @param {Api} host @param {Game} game @param {string} reason */
function sendVoid(host, { game, id }, reason) {
  const path = `/matches/${game}/${id}`;
  return sendOnce(
    () => host.send("POST", `${path}/void`, { reason }),
    async () => (await host.get(path)).voided,
  );
}

/** It asks afresh, as the last game may have ended since the last poll. @param {Api} host @param {number | null} number */
async function warningFor(host, number) {
  /** @type {Tournament | null} */
  const tournament = number ? await host.get(`/tournaments/${number}`) : null;
  return h("p", { class: "notice" }, finishedWarning(tournament));
}

/** @param {Game} game */
function pairOf({ players: [one, other] }) {
  return h("span", {}, quoted(one), " against ", quoted(other));
}
