/** The host's cards for the arena's data: keeping, exporting and erasing it. */

import { h } from "../core/dom.js";
import { downloadExport } from "../core/jobs.js";
import { card, counted, form, hint, row, submit } from "../core/parts.js";
import { deleteButton, playerEraser } from "./erasing.js";
import { lifetime } from "./lifetime.js";
import { Progress } from "./progress.js";

/** @import {Api} from "../core/api.js" */
/** @import {Arena, Tournament} from "../core/wire.js" */

/** @param {Arena} arena @param {Api} host @param {() => Promise<unknown>} refresh @param {() => void} stopPolling @param {() => void} forget */
export function dataCards(arena, host, refresh, stopPolling, forget) {
  const [life, eraser] = [lifetime(arena, host), playerEraser(host, refresh)];
  return {
    notices: [life.warning, eraser.reminder],
    node: h(
      "div",
      { class: "halves" },
      h(
        "div",
        { class: "stack" },
        card("Keep the arena", life.nodes),
        card("Erase a player", eraser.nodes),
      ),
      h(
        "div",
        { class: "stack" },
        card("Export", exporter(arena, host)),
        card(
          "Delete everything",
          hint("This erases every player, game and grade. Export first if you may need them."),
          row(deleteButton(host, stopPolling, forget)),
        ),
      ),
    ),
    /** @param {Arena} latest @param {string[]} players @param {Tournament | null} tournament */
    draw(latest, players, tournament) {
      life.draw(latest);
      eraser.draw(players, tournament);
    },
    finishExtension: life.finishExtension,
  };
}

/** @param {Arena} arena @param {Api} host */
function exporter(arena, host) {
  const [progress, filename] = [new Progress(), `parlour-${arena.id}.jsonl`];

  async function download() {
    const records = await progress.during("Exporting", (onProgress) =>
      downloadExport(host, filename, onProgress),
    );
    progress.say(`Saved ${counted(records, "record")} in ${filename}.`);
  }

  return [
    h(
      "p",
      {},
      "One file with everything, from which the arena can be restored. ",
      h("strong", {}, "It holds secrets, "),
      "such as hidden fleets and challenges’ boards, so keep it from the players.",
    ),
    form(download, row(submit("Download the export", { class: false }))),
    progress.node,
  ];
}
