/** Erasing one player's name, or the whole arena. */

import { ApiError, BASE, ROOT } from "../core/api.js";
import { rememberHosting } from "../core/arenas.js";
import { fill, h, quoted, redraw, restFocus } from "../core/dom.js";
import { runJob } from "../core/jobs.js";
import { stored } from "../core/memory.js";
import { panel, show } from "../core/page.js";
import { button, form, hint, input, row, submit } from "../core/parts.js";
import { Progress } from "./progress.js";
import { effectOfLeaving, finishedWarning } from "./words.js";

/** @import {Api} from "../core/api.js" */
/** @import {Tournament} from "../core/wire.js" */

const WHAT_GOES =
  "Their key stops working. Their Minesweeper games, runs, grades and matches against the house " +
  "are deleted. In games with others they become an anonymous player, and a match in play is " +
  "resigned. Exports and backups that were made earlier still name them.";

/** @param {Api} host @param {() => Promise<unknown>} refresh */
export function playerEraser(host, refresh) {
  const [choices, progress] = [h("datalist", { id: "erasable" }), new Progress()];
  const reminder = h("div", { class: "notice spread" });
  // The player leaves the list at once, so an erasure that was cut short would look complete.
  const unfinished = stored("erasing");
  /** @returns {string[]} */
  const begun = () => unfinished.get() ?? [];
  /** @type {Tournament | null} */
  let latest = null;

  /** @param {string} name */
  async function erase(name) {
    await refresh();
    if (!confirm(questionAbout(name, latest))) return;
    const others = () => begun().filter((other) => other !== name);
    const path = `/players/${encodeURIComponent(name)}`;
    unfinished.set([...others(), name]);
    try {
      await progress.during("Erasing the player", (onProgress) =>
        runJob(host, "DELETE", path, { erase: true }, onProgress),
      );
      unfinished.set(others());
    } catch (error) {
      if (error instanceof ApiError && !error.isPassing) unfinished.set(others());
      throw error;
    } finally {
      remind();
    }
    fields.reset();
    progress.say(quoted(name), " has been erased.");
    await refresh();
  }

  function remind() {
    const [name] = begun();
    const finish = () => {
      const box = /** @type {HTMLInputElement} */ (fields.querySelector("input"));
      box.value = name;
      box.focus();
      fields.requestSubmit();
    };
    fill(
      reminder,
      name !== undefined && [
        h("p", {}, "The erasure of ", quoted(name), " was not finished."),
        button("Finish erasing", finish, { class: "compact" }),
      ],
    );
  }

  const fields = form(
    ({ name }) => erase(name.trim()),
    row(
      input("Player to erase", { name: "name", list: choices.id, pattern: ".*\\S.*" }),
      submit("Erase", { class: "danger" }),
    ),
    hint(
      "Removing a player leaves their name on their games. Erasing takes it out, and works for a removed player too.",
    ),
  );
  remind();
  return {
    reminder,
    nodes: [fields, choices, progress.node],
    /** @param {string[]} present @param {Tournament | null} tournament */
    draw(present, tournament) {
      latest = tournament;
      redraw(choices, present, () => present.map((value) => h("option", { value })));
    },
  };
}

/** @param {string} name @param {Tournament | null} tournament */
function questionAbout(name, tournament) {
  // Going through capitals makes "Strauß" and "STRAUSS" one name, as they are to the server.
  const folded = (/** @type {string} */ text) => text.toLowerCase().toUpperCase().normalize();
  const parts = [`Erase ${name}, for good?`, WHAT_GOES];
  const isSettled =
    tournament?.closed || (tournament?.kind === "knockout" && tournament.status === "finished");
  if (!isSettled && tournament?.table.some((row) => folded(row.name) === folded(name)))
    parts.push(
      tournament.kind === "knockout"
        ? effectOfLeaving(tournament)
        : "Their tournament games are annulled.",
      finishedWarning(tournament),
      "To keep the tournament’s results as they are, close it first.",
    );
  return parts.filter(Boolean).join("\n\n");
}

/** @param {Api} host @param {() => void} stopPolling @param {() => void} forget Clears what this browser keeps. */
export function deleteButton(host, stopPolling, forget) {
  const progress = new Progress();

  async function erase() {
    await progress.during("Erasing the arena", (onProgress) =>
      runJob(host, "DELETE", "/settings", { erase: true }, onProgress),
    );
    forget();
    rememberHosting(BASE, null);
    location.assign(`${ROOT}/`);
  }

  function begin() {
    const effect = "Every player, game and grade is erased. Only an export can bring them back.";
    if (!confirm(`Delete this arena, for good? ${effect}`)) return;
    stopPolling();
    // A deleted arena has no host's page to come back to, so this one offers to try again.
    const retry = row(submit("Try again"));
    const attempt = form(async () => {
      retry.remove();
      await erase().catch((error) => {
        attempt.append(retry);
        throw error;
      });
    });
    const page = panel("Deleting the arena", progress.node, attempt);
    show(page);
    restFocus(page);
    attempt.requestSubmit();
  }

  return button("Delete the arena", begin, { class: "danger" });
}
