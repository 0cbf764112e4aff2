/** /projector: large type, and nothing that a room full of players should not see. */

import { api, BASE } from "../core/api.js";
import { h, quoted } from "../core/dom.js";
import { Poller } from "../core/live.js";
import { fromAddress } from "../core/memory.js";
import { playIsOff, playIsOffNotice, show, start } from "../core/page.js";
import { empty, field, qrCode, select } from "../core/parts.js";
import { fetchTournament } from "../fleet/tables.js";
import { bingoScreen } from "./bingo.js";
import { challengeScreen } from "./challenge.js";
import { matchesScreen } from "./matches.js";

const CHECK_SECONDS = 10;
const SHOWS = {
  auto: "Whatever is on",
  battleship: "Battleship",
  critters: "Critters",
  bingo: "Bingo",
  challenge: "A challenge",
};

/** What to put up: a tournament, a challenge, a bingo game's id, or one game's matches. @param {string} wanted @param {boolean} isPrivate @param {string} [showing] */
async function decide(wanted, isPrivate, showing) {
  if (["battleship", "critters", "challenge"].includes(wanted)) return { show: wanted };
  const tournament = wanted === "auto" && isPrivate ? await fetchTournament() : null;
  if (tournament && !tournament.closed) return { show: tournament.game, tournament: true };
  const [newest] = await api.get("/api/games", { limit: 1 });
  const bingo = fromAddress("game") ?? newest?.gameID;
  if (wanted === "bingo" || (isPrivate && newest && newest.status !== "ended"))
    return { show: "bingo", bingo };
  if (tournament) return { show: tournament.game, tournament: true };
  // The game on show comes first, and gives way only when the other is being played and it is not.
  const games = showing === "critters" ? ["critters", "battleship"] : ["battleship", "critters"];
  const lists = await Promise.all(games.map((game) => api.get("/matches", { game, limit: 10 })));
  const matches = lists.flat();
  const match = matches.find(({ status }) => status === "playing") ?? matches[0];
  if (!match && isPrivate && newest) return { show: "bingo", bingo };
  return { show: match?.game ?? "battleship" };
}

start(async (about) => {
  const asked = fromAddress("show") ?? "";
  const [wanted, isPrivate] = [Object.hasOwn(SHOWS, asked) ? asked : "auto", !!about.arena];
  const plan = await decide(wanted, isPrivate);
  const game = plan.bingo && (await api.get(`/api/games/${encodeURIComponent(plan.bingo)}`));
  const screen =
    plan.show === "battleship" || plan.show === "critters"
      ? matchesScreen(plan.show, isPrivate, !!plan.tournament)
      : plan.show === "challenge"
        ? challengeScreen(fromAddress("id"), isPrivate)
        : game
          ? bingoScreen(game)
          : empty("There is no bingo game yet.");
  new Poller(async () => {
    if (JSON.stringify(await decide(wanted, isPrivate, plan.show)) !== JSON.stringify(plan))
      location.reload();
  }, CHECK_SECONDS);

  const page = game ? `/play/bingo?game=${game.gameID}` : "";
  const choice = select(SHOWS, wanted, {
    onchange: ({ target }) => location.assign(`?show=${target.value}`),
  });
  const joining = h(
    "aside",
    { class: "stack", "aria-label": "Joining" },
    h("h2", {}, "Scan to join"),
    qrCode(page),
    h("p", { class: "address" }, location.host + BASE + page),
    field("Show", choice),
  );
  show(
    h("h1", {}, quoted(game?.name ?? about.arena?.name ?? "Parlour")),
    playIsOff(about) && playIsOffNotice(),
    h("div", { class: "wall" }, h("div", { class: "screen" }, screen), joining),
  );
});
