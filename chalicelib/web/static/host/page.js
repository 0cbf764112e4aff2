/** /host: everything that needs the host's key. */

import { Api, ApiError, BASE } from "../core/api.js";
import { hostApi, rememberHosting } from "../core/arenas.js";
import { fill, h, quoted, shellPart } from "../core/dom.js";
import { Poller } from "../core/live.js";
import { toast } from "../core/messages.js";
import { panel, show, start } from "../core/page.js";
import {
  button,
  card,
  copyable,
  form,
  hint,
  input,
  invitation,
  row,
  submit,
  tick,
} from "../core/parts.js";
import { challengesCard } from "./challenges.js";
import { dataCards } from "./data.js";
import { players } from "./players.js";
import { standingsCard } from "./standings.js";
import { tournamentCard } from "./tournament.js";
import { wallCard } from "./wall.js";

/** @import {Arena} from "../core/wire.js" */

const POLL_SECONDS = 5;

// A fragment is never sent to the server, and is taken out of sight at once.
const keyInLink = location.hash.slice(1);
history.replaceState(null, "", location.pathname);
// The link, pasted into a tab that is on this page already, loads nothing by itself.
addEventListener("hashchange", () => location.reload());

start(async (about) => {
  const arena = /** @type {Arena} */ (about.arena);

  /** @param {string} key */
  async function unlock(key) {
    const host = new Api(BASE, encodeURIComponent(key.trim().split("#").at(-1) ?? ""));
    const { role } = await host.get("/me");
    if (role === "player")
      throw new ApiError({ message: "That is a player’s key, not the host’s", status: 403 });
    if (role === "host")
      rememberHosting(BASE, {
        base: BASE,
        name: arena.name,
        key: `${host.key}`,
        expires: arena.expires,
      });
    await manage(arena, host, role === "host");
  }

  const ask = () =>
    show(
      panel(
        "Host this arena",
        form(
          ({ key }) => unlock(key),
          row(input("Host key or link", { name: "key", type: "password" }), submit("Open")),
        ),
      ),
    );
  const key = keyInLink || hostApi()?.key;
  if (!key) return ask();
  await unlock(key).catch((error) => {
    if (![401, 403].includes(error.status)) throw error;
    toast(error.message);
    ask();
  });
});

/** @param {Arena} arena @param {Api} host @param {boolean} isOwnKey False for the operator's. */
async function manage(arena, host, isOwnKey) {
  const refresh = () => poller.refresh();
  const [roster, tournament, standings, challenges, wall] = [
    players(host, refresh),
    tournamentCard(host, refresh),
    standingsCard(host, refresh),
    challengesCard(host, refresh),
    wallCard(host, refresh),
  ];
  const data = dataCards(arena, host, refresh, () => poller.stop());
  const warnings = h("div", { class: "notice spread warning", role: "alert" });
  host.onWarning = (warning) =>
    fill(
      warnings,
      h("p", {}, h("strong", {}, "Warning: "), quoted(warning), "."),
      button("Dismiss", () => fill(warnings), { class: "compact" }),
    );

  async function load() {
    const [names, latest, allChallenges] = await Promise.all([
      host.getAll("/players"),
      host.get("/tournament", { optional: "true" }),
      host.getAll("/challenges"),
    ]);
    roster.draw(names, latest);
    data.draw(names, latest);
    await Promise.all([
      tournament.load(latest, names).then((all) => wall.load(all, allChallenges)),
      standings.load(latest),
      challenges.load(allChallenges),
    ]);
  }

  await load();
  const poller = new Poller(load, POLL_SECONDS);
  const hostLink = h(
    "details",
    {},
    h("summary", {}, "Your host link"),
    h(
      "div",
      { class: "stack" },
      copyable("Host link", `${arena.url}/host#${host.key}`),
      hint("This browser remembers it. Save it somewhere too: it cannot be shown anywhere else."),
    ),
  );
  const inviting = card(
    "Invite players",
    invitation("Join link", ""),
    h(
      "p",
      {},
      "Anyone with this address can read every player’s name and games, even when the arena is locked. Where names are sensitive, use initials or numbers.",
    ),
    isOwnKey && hostLink,
  );
  show(
    h("h1", {}, "Host"),
    warnings,
    data.notices,
    tournament.node,
    challenges.node,
    h(
      "div",
      { class: "halves" },
      h("div", { class: "stack" }, inviting, roster.node),
      h("div", { class: "stack" }, wall.node, standings.node, settings(arena, host)),
    ),
    data.node,
  );
  data.finishExtension();
}

/** @param {Arena} arena @param {Api} host */
function settings(arena, host) {
  /** @param {Record<string, unknown>} values */
  async function save(values) {
    const { name } = await host.send("PATCH", "/settings", values);
    fill(shellPart("arena"), quoted(name));
    toast("Saved.");
  }

  const fields = form(
    save,
    input("Name", { name: "name", value: arena.name }),
    row(
      input("Turn clock, in seconds", {
        type: "number",
        name: "turn_clock",
        value: arena.turn_clock,
        min: 1,
      }),
      input("Most players", {
        type: "number",
        name: "max_players",
        value: arena.max_players,
        min: 1,
        max: 250,
      }),
    ),
    h(
      "div",
      {},
      tick("Locked: only you add players", "locked", arena.locked),
      tick("Fair: hidden mines, fewest shots in Critters", "fair", arena.fair),
    ),
    row(submit("Save")),
  );
  return card("Settings", fields);
}
