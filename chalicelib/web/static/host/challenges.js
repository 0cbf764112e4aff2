/** The host's card for challenges: one is on show, with its controls and its table. */

import { fetchUnlessDeleted } from "../challenges/table.js";
import { scheduleOf, taskOf } from "../challenges/words.js";
import { h, quoted, redraw, restFocus } from "../core/dom.js";
import { runJob } from "../core/jobs.js";
import { toast } from "../core/messages.js";
import { button, card, copyable, counted, field, hint, select } from "../core/parts.js";
import { changeForm, creationForm, toFields } from "./challenge-forms.js";
import { progressOf } from "./challenge-progress.js";
import { sendOnce } from "./changes.js";
import { saveCsv } from "./downloads.js";
import { wallButton } from "./wall.js";

/** @import {Challenge, Result} from "../challenges/words.js" */
/** @import {Changes} from "./changes.js" */
/** @import {Api} from "../core/api.js" */

/** @param {Api} host @param {() => Promise<unknown>} refresh @param {Changes} changes */
export function challengesCard(host, refresh, changes) {
  const [chooser, facts, editor] = [h("div"), h("div", { class: "stack" }), h("div")];
  const [actions, rows] = [h("div", { class: "row actions" }), h("div", { class: "stack" })];
  const runs = h("div", { class: "row notice" });
  const changing = h("details", {}, h("summary", {}, "Extend or change"), editor);
  const onShow = h(
    "div",
    { class: "stack on-show" },
    chooser,
    facts,
    actions,
    changing,
    runs,
    rows,
  );
  const making = h("details", {}, h("summary", {}, "New challenge"), creationForm(create));
  const introduction = hint("Every player’s bot plays many games alone, and you get a score each.");
  let chosenId = "";
  /** @type {ReturnType<typeof changeForm> | undefined} */
  let fields;

  /** @param {object} values */
  async function create(values) {
    /** @returns {Promise<string | undefined>} */
    const newest = async () => (await host.get("/challenges", { limit: 1 }))[0]?.id;
    const before = await newest();
    chosenId = await sendOnce(
      async () => (await host.send("POST", "/challenges", values)).id,
      () => newest().then((id) => id !== before && id),
    );
    making.open = false;
    restFocus(making);
    refresh(); // It is not awaited, or a slow one would clear the form after it is opened again.
  }

  /** @param {Challenge} challenge @param {object} values */
  async function change({ id }, values) {
    await changes.save("PATCH", `/challenges/${id}`, values);
    changing.open = false;
    restFocus(facts);
  }

  /** @param {{target: HTMLSelectElement}} event */
  function choose({ target }) {
    chosenId = target.value;
    refresh();
  }

  /** @param {Challenge[]} challenges */
  async function load(challenges) {
    const chosen = challenges.find(({ id }) => id === chosenId) ?? challenges.at(0);
    /** @type {Result[] | null} */
    const results = chosen ? await fetchUnlessDeleted(host, chosen.id, "/results") : null;
    if (!results && onShow.contains(document.activeElement)) restFocus(making);
    onShow.hidden = !results;
    introduction.hidden = !!results;
    if (!chosen || !results) return;

    const labels = Object.fromEntries(challenges.map((c) => [c.id, `${c.name} (${c.status})`]));
    const choice = () => select(labels, chosen.id, { onchange: choose, "data-key": "chooser" });
    const essentials = [chosen.id, chosen.status === "closed"];
    chosenId ||= chosen.id;
    redraw(
      chooser,
      [labels, chosen.id],
      () => challenges.length > 1 && field("Challenge to manage", choice()),
    );
    redraw(facts, chosen, () => factsOf(chosen));
    redraw(actions, [essentials, chosen.name], () => actionsOn(chosen, host, refresh, changes));
    redraw(editor, essentials, () => {
      fields = changeForm(chosen.status === "closed", (values) => change(chosen, values));
      return fields.node;
    });
    fields?.follow(toFields(chosen));
    redraw(runs, chosen.id, () => null);
    redraw(rows, [chosen, results], () => progressOf(chosen, results, host, runs));
  }

  return { node: card("Challenges", introduction, making, onShow), load };
}

/** @param {Challenge} challenge */
function factsOf(challenge) {
  const { id, name, attempts, time_limit, same_boards, results } = challenge;
  const terms = [
    counted(attempts, "attempt"),
    time_limit && `${counted(Number(toFields(challenge).time_limit), "minute")} for a run`,
    same_boards ? "the same boards for all" : "different boards for each",
    `${results} results`,
  ];
  return [
    h(
      "div",
      {},
      h("h3", {}, quoted(name)),
      h("p", {}, `${taskOf(challenge)}. `, h("strong", {}, `${scheduleOf(challenge)}.`)),
      hint(`${terms.filter(Boolean).join(", ")}.`),
    ),
    challenge.status !== "closed" && copyable("Option for the starter bots", `--challenge ${id}`),
  ];
}

/** @param {Challenge} challenge @param {Api} host @param {() => Promise<unknown>} refresh @param {Changes} changes */
function actionsOn({ id, name, status }, host, refresh, changes) {
  const path = `/challenges/${id}`;

  async function download() {
    saveCsv(await host.get(`${path}/results`, { format: "csv" }), `${name} grades.csv`);
  }

  async function close() {
    if (!confirm(`Close ${name} for good? Games that have not ended get the worst score.`)) return;
    await runJob(host, "POST", `${path}/close`);
    await refresh();
  }

  async function remove() {
    if (!confirm(`Delete ${name}, with its runs and grades, for good?`)) return;
    await runJob(host, "DELETE", path);
    toast("Deleted.");
    await refresh();
  }

  return [
    button("Download the grades", download, { "data-key": "grades" }),
    wallButton(changes, { show: "challenge", id }),
    status !== "closed" && button("Close the challenge", close),
    button("Delete the challenge", remove, { class: "danger" }),
  ];
}
