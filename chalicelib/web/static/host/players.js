/** The host's list of players: adding a roster, replacing a lost key, removing someone. */

import { fill, h, quoted, redraw, restFocus } from "../core/dom.js";
import { ListInput } from "../core/lists.js";
import { toast } from "../core/messages.js";
import { button, card, copyable, empty, form, hint, row, submit } from "../core/parts.js";
import { saveCsv } from "./downloads.js";
import { agreesTo, effectOfLeaving, isFinishedButOpen } from "./words.js";

/** @import {Api} from "../core/api.js" */
/** @import {Tournament} from "../core/wire.js" */
/** @typedef {{name: string, baseURL: string | null}} Enrolled */

/** @param {Api} host @param {() => Promise<unknown>} refresh */
export function players(host, refresh) {
  const [list, issued, count] = [h("div"), h("div", { role: "status" }), h("span")];
  const names = new ListInput("Names, one to a line", "player", async (list) => {
    const given = list instanceof Blob ? list : { names: list };
    const reply = await host.request("POST", "/players?preview=true", given, { isSafe: true });
    const entries = reply.body.map((/** @type {Enrolled} */ { name }) => name);
    return { entries, headers: reply.headers };
  });
  /** @type {Map<string, string>} */
  const links = new Map();
  /** @type {Tournament | null} */
  let latest = null;

  /** @param {Enrolled[]} entries */
  async function issue(entries) {
    for (const { name, baseURL } of entries) if (baseURL) links.set(name, baseURL);
    const kept = entries.filter(({ baseURL }) => !baseURL).length;
    if (kept) toast(`Already here, and keeping their links: ${kept}.`);
    const boxes = [...links].map(([name, url]) => copyable(`Link for \u2068${name}\u2069`, url));
    const save = button("Download these links", () => download(links), { class: "compact" });
    if (links.size)
      fill(
        issued,
        h(
          "div",
          { class: "stack notice" },
          h("p", {}, "Each link is a player’s key, and is shown only now."),
          row(save),
          boxes,
        ),
      );
    // The button may be at the foot of a long list, far below the link.
    const newest = issued.querySelectorAll("input")[[...links.keys()].indexOf(entries[0]?.name)];
    if (entries.length === 1 && newest) newest.focus();
    else restFocus(issued);
    await refresh();
  }

  /** @param {string} name */
  function entry(name) {
    const url = `/players/${encodeURIComponent(name)}`;
    const rekey = async () =>
      confirm(`Replace the key of ${name}? The old one stops working.`) &&
      issue([await host.send("POST", `${url}/key`)]);
    const remove = async () => {
      await refresh();
      const question = `Remove ${name}? Their games leave the practice standings.`;
      const entered = !latest?.closed && latest?.table.some((row) => row.name === name) && latest;
      const agrees = entered
        ? agreesTo(`${question} ${effectOfLeaving(entered)}`, entered)
        : confirm(question);
      if (agrees) await host.send("DELETE", url).then(refresh);
    };
    const action = (/** @type {string} */ label, /** @type {() => unknown} */ act) =>
      button(label, act, {
        class: "compact",
        "aria-label": `${label}: ${name}`,
        "data-key": label + name,
      });
    return h(
      "li",
      { class: "player" },
      quoted(name),
      action("New key", rekey),
      action("Remove", remove),
    );
  }

  async function add() {
    const roster = await names.entries();
    const folded = roster.map((name) => name.toLowerCase());
    const returning = latest?.withdrawn.find((name) => folded.includes(name.toLowerCase()));
    if (returning && latest?.kind === "round_robin" && isFinishedButOpen(latest)) {
      const question = `Add these players? If ${returning} was removed, their games count again.`;
      if (!agreesTo(question, latest)) return;
    }
    await issue(await host.send("POST", "/players", { names: roster }));
    names.set([]);
  }

  const roster = form(
    add,
    hint("A column from a spreadsheet, or an email’s To line, works too."),
    names.nodes,
    row(submit("Add players")),
  );
  return {
    node: card(
      ["Players", count],
      h("details", {}, h("summary", {}, "Add a roster"), roster),
      issued,
      list,
    ),
    /** @param {string[]} present @param {Tournament | null} tournament */
    draw(present, tournament) {
      latest = tournament;
      fill(count, present.length > 0 && ` (${present.length})`);
      redraw(list, present, () =>
        present.length
          ? h("ul", { class: "plain" }, present.map(entry))
          : empty("Nobody has joined yet."),
      );
    },
  };
}

/** As in the service's own files, no cell can be a formula. @param {Map<string, string>} links */
function download(links) {
  const cell = (/** @type {string} */ text) =>
    `"${/^[-=+@]/.test(text.normalize("NFKC")) ? "'" : ""}${text.replaceAll('"', '""')}"`;
  const lines = [["name", "baseURL"], ...links].map((cells) => `${cells.map(cell).join(",")}\r\n`);
  saveCsv(lines.join(""), "players.csv");
}
