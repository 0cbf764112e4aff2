/** A challenge's table as the host sees it, with each player's runs and attempts. */

import { legendOf, resultsTable, scaleOf } from "../challenges/table.js";
import { turnoutOf } from "../challenges/words.js";
import { BASE } from "../core/api.js";
import { randomKey } from "../core/arenas.js";
import { fill, h, quoted } from "../core/dom.js";
import { untilAnswered } from "../core/jobs.js";
import { toast } from "../core/messages.js";
import { button, counted, empty, hint } from "../core/parts.js";

/** @import {Column} from "../challenges/table.js" */
/** @import {Challenge, Result} from "../challenges/words.js" */
/** @import {Api} from "../core/api.js" */

/** @param {Challenge} challenge @param {Result[]} results @param {Api} host @param {HTMLElement} runsPlace Where one player's runs are listed. */
export function progressOf(challenge, results, host, runsPlace) {
  if (!results.length) return empty("Each player gets a row here. Add a roster below.");

  /** @param {string} name */
  async function grant(name) {
    if (!confirm(`Give ${name} one more attempt? The latest counts, even if it is worse.`)) return;
    const path = `/challenges/${challenge.id}/attempts`;
    const values = { name, grant_id: randomKey() };
    const { body: granted } = await untilAnswered(() => host.requestOnce("POST", path, values));
    toast(quoted(name), ` has ${counted(granted.attempts_left, "attempt")} left.`);
  }

  /** @param {string} name */
  async function listRuns(name) {
    /** @type {{id: string}[]} */
    const runs = await host.getAll("/runs", { challenge: challenge.id, player: name });
    const links = runs
      .reverse()
      .map(({ id }, at) => h("a", { href: pageOf(id) }, `Attempt ${at + 1}`));
    fill(runsPlace, h("strong", {}, "Runs of ", quoted(name), ":"), links);
    links.at(-1)?.focus();
  }

  /** @param {Result} result */
  function controls({ name, run, attempts }) {
    const named = (/** @type {string} */ label) => ({
      class: "button compact",
      "aria-label": `${label}: ${name}`,
      "data-key": label + name,
    });
    const canGrant = challenge.status !== "closed";
    return h(
      "div",
      {},
      attempts > 1
        ? button("List runs", () => listRuns(name), named("List runs"))
        : run && h("a", { href: pageOf(run), ...named("Open run") }, "Open run"),
      canGrant && button("Grant attempt", () => grant(name), named("Grant attempt")),
    );
  }

  /** @type {Column[]} */
  const more = [
    { title: "Best rank", kind: "number best", cell: ({ best_rank }) => best_rank },
    { title: "Attempts", kind: "number attempts", cell: ({ attempts }) => attempts || null },
    { title: "Actions", kind: "number controls", cell: controls },
  ];
  return [
    h("p", {}, `${turnoutOf(results)}.`),
    resultsTable(challenge, results, scaleOf(challenge, results), more),
    hint(legendOf(challenge), " The best rank counts only those whose whole bar is better."),
  ];
}

/** @param {string} run */
function pageOf(run) {
  return `${BASE}/runs/${run}/page`;
}
