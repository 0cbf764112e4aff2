/** /play/battleship and /play/critters. */

import { Api, ApiError, api, BASE } from "../core/api.js";
import { createArena, operatorKeyField } from "../core/arenas.js";
import { h } from "../core/dom.js";
import { fromAddress, keepInAddress, stored } from "../core/memory.js";
import { toast } from "../core/messages.js";
import { leaveFor, player, show, startGame } from "../core/page.js";
import { card, field, form, hint, select, submit } from "../core/parts.js";
import { battle } from "./battle.js";
import { dialect } from "./dialects.js";
import { openTournament, takesPart } from "./entrant.js";
import { placing } from "./placing.js";
import { HOUSE, randomFleet, WATERS } from "./ships.js";

/** @import {About, FleetGame, Match, Me} from "../core/wire.js" */
/** @import {Ship} from "./ships.js" */

const FRIENDLY_CLOCK = 600;

/** @type {FleetGame} */
const game = /critters\/?$/i.test(location.pathname) ? "critters" : "battleship";
const { title, lengths, piece } = WATERS[game];
const layout = stored(`${game}:layout`, { thisTab: true });
const lastOpponent = stored(`${game}:opponent`);

startGame(title, async (about) => {
  const you = await player(about, title);
  const id = fromAddress("match");
  /** @type {Match | null} */
  const linked = id ? await api.get(`/matches/${game}/${encodeURIComponent(id)}`) : null;
  // Friends pass on the address bar as often as the link, and mean it as an invitation.
  const isInvited = linked?.status === "waiting" && linked.you === undefined;
  if (linked && !isInvited) return play(about, you, linked);
  keepInAddress("match", null);
  if (isInvited) lastOpponent.set("anyone");
  const unfinished = await findUnfinished();
  return unfinished
    ? play(about, you, unfinished)
    : prepare(about, you, await isEntrant(about, you));
});

/** An entrant's every join is a tournament game, whatever opponent it asks for. @param {About} about @param {Me} you */
async function isEntrant(about, you) {
  const tournament = about.arena && (await openTournament());
  return tournament?.game === game && takesPart(tournament, you.name);
}

/** The match that this browser last joined, if it still goes on. Its id may have changed. */
async function findUnfinished() {
  const id = stored(`${game}:match`).get();
  if (!id) return null;
  try {
    /** @type {Match} */
    const match = await api.get(`/matches/${game}/${id}`);
    return match.you !== undefined && match.status !== "finished" ? match : null;
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 404)) throw error;
    stored(`${game}:match`).set(null);
    return null;
  }
}

/** @param {About} about @param {Me} you @param {Match} match */
function play(about, you, match, askedForHouse = false) {
  if (match.you === undefined) return location.replace(`${BASE}/?watch=${game}/${match.id}#watch`);
  keepInAddress("match", `${match.id}`);
  show(battle(match, dialect(api, game, you.name, !!about.arena), about.arena, askedForHouse));
}

/** @param {About} about @param {Me} you @param {boolean} isEntered */
function prepare(about, you, isEntered) {
  /** @type {Ship[]} */
  let fleet = layout.get() ?? randomFleet(game);
  const opponents = about.arena
    ? { anyone: "Another player in this arena", ...HOUSE }
    : { ...HOUSE, friend: "A friend, by link", anyone: "Whoever comes next, person or bot" };
  const choice = select(
    isEntered ? { anyone: "The next entrant" } : opponents,
    lastOpponent.get() ?? (about.arena ? "anyone" : "house:medium"),
    { name: "opponent" },
  );
  const operatorKey = (!about.arena && operatorKeyField(about)) || null;
  const askForKey = () => operatorKey?.toggleAttribute("hidden", choice.value !== "friend");
  choice.addEventListener("change", askForKey);
  askForKey();

  /** @param {Record<string, string>} values */
  async function begin({ opponent, operatorKey }) {
    if (fleet.length < lengths.length) return toast(`Place every ${piece} first, or shuffle.`);
    if (!isEntered && (await isEntrant(about, you))) return prepare(about, you, true);
    lastOpponent.set(opponent);
    if (opponent === "friend") {
      const settings = { name: `${title} between friends`, turn_clock: FRIENDLY_CLOCK };
      const arena = new Api((await createArena(settings, operatorKey)).base);
      await arena.send("POST", "/api/login", { username: you.name });
      const id = await dialect(arena, game, you.name, true).join(fleet, "anyone");
      stored(`${game}:match`, { base: arena.base }).set(id);
      layout.set(null);
      return leaveFor(`${arena.base}/play/${game}?match=${id}`);
    }
    const id = await dialect(api, game, you.name, !!about.arena).join(fleet, opponent);
    stored(`${game}:match`).set(id);
    layout.set(null);
    play(about, you, await api.get(`/matches/${game}/${id}`), opponent in HOUSE);
    document.querySelector("button.cell")?.closest("button")?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  const rules = {
    battleship: "Take turns to fire. The first to sink all five ships wins.",
    critters: about.arena?.fair
      ? "There are no turns. Whoever hits all 15 cells in fewer shots wins."
      : "There are no turns. The first to hit all 15 cells wins.",
  };
  layout.set(fleet);
  const board = placing(game, fleet, (changed) => {
    fleet = changed;
    layout.set(fleet);
  });
  show(
    h("h1", {}, title),
    h(
      "div",
      { class: "with-side prepare" },
      card("Your layout", board),
      card(
        "Your opponent",
        isEntered &&
          h(
            "p",
            { class: "notice", role: "alert" },
            "You are in a tournament. A match played here counts as one of your games.",
          ),
        form(begin, field("Play against", choice), operatorKey, submit("Start")),
        hint(rules[game]),
      ),
    ),
  );
}
