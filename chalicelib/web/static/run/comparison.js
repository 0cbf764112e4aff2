/** Says whether a run is better than another of the same game and options. */

import { fill, h } from "../core/dom.js";
import { fromAddress, keepInAddress } from "../core/memory.js";
import { explain } from "../core/messages.js";
import { card, field, hint, loading, select } from "../core/parts.js";
import { figure, games, localTime, pageOf } from "./words.js";

/** @import {Api} from "../core/api.js" */
/** @import {Run, Unit} from "./words.js" */
/** @typedef {{difference: number, low: number | null, high: number | null, paired: boolean, verdict: keyof typeof VERDICTS}} Gap */

const VERDICTS = {
  better: "This run is better.",
  worse: "This run is worse.",
  undecided: "These games cannot tell the two apart.",
};

/** @param {Api} reader @param {Run} run */
export async function comparison(reader, run) {
  const unit = /** @type {Unit} */ (run.summary?.unit);
  const kindOf = (/** @type {Run} */ { game, options }) => JSON.stringify([game, options]);
  /** @type {Run[]} */
  const latest = await reader.get("/runs");
  const others = latest.filter(
    (other) => other.id !== run.id && other.summary && kindOf(other) === kindOf(run),
  );
  const onSameSeed = others.find(({ seed }) => seed && seed === run.seed);
  let chosen = fromAddress("with") ?? (onSameSeed ?? others[0])?.id;
  if (!chosen) {
    const advice =
      "Finish another run of this game with the same options, and it is compared here. Give both one seed to see a smaller difference.";
    return card("Compare", h("p", { class: "soft" }, advice));
  }

  const outcome = h("div", { class: "outcome", role: "status" }, loading());

  /** @param {string} id */
  async function compare(id) {
    chosen = id;
    const content = await reader.get(`/runs/${run.id}/compare`, { with: id }).then(
      (gap) => [...verdict(gap, unit), hint(h("a", { href: pageOf(id) }, "Open the other run"))],
      (error) => h("p", { class: "problem" }, explain(error)),
    );
    if (id === chosen) fill(outcome, content);
  }

  const labels = Object.fromEntries(others.map((other) => [other.id, nameOf(other, run, unit)]));
  labels[chosen] ??= "The run in this page’s address";
  const menu = select(labels, chosen, {
    onchange: ({ target }) => {
      keepInAddress("with", target.value);
      compare(target.value);
    },
  });
  compare(chosen);
  return card("Compare", h("div", { class: "halves" }, field("With", menu), outcome));
}

/** @param {Run} other @param {Run} run @param {Unit} unit */
function nameOf(other, run, unit) {
  // An option holds no elements, so each name is isolated by these two characters.
  const names = [other.player !== run.player && other.player, other.label].flatMap((name) =>
    name ? `\u2068${name}\u2069` : [],
  );
  const score = `${figure(other.summary?.mean ?? 0, unit)} in ${games(other.games)}`;
  return [...names, score, localTime(other.started)].join(" · ");
}

/** @param {Gap} gap @param {Unit} unit */
function verdict({ difference, low, high, paired, verdict }, unit) {
  const [times, noun] = unit === "shots" ? [1, "shots a game"] : [100, "percentage points"];
  const signed = (/** @type {number} */ gap) =>
    (gap * times)
      .toLocaleString("en", { signDisplay: "exceptZero", maximumFractionDigits: 2 })
      .replace("-", "−");
  const interval =
    low === null || high === null
      ? "A verdict needs at least 30 games in each."
      : `95% interval: ${signed(low)} to ${signed(high)}.`;
  return [
    h("p", { class: "headline" }, VERDICTS[verdict]),
    h("p", {}, `The difference is ${signed(difference)} ${noun}. ${interval}`),
    hint(
      paired
        ? "Both played the same boards, so they are compared game by game."
        : "They differ in seed or length, so only their means are compared.",
    ),
  ];
}
