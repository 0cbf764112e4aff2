/** Makes a bingo game, or picks one. */

import { api, BASE } from "../core/api.js";
import { createArena, hostApi, operatorKeyField } from "../core/arenas.js";
import { fill, h, quoted, redraw } from "../core/dom.js";
import { Poller } from "../core/live.js";
import { joinForm, leaveFor, show } from "../core/page.js";
import { button, card, empty, form, hint, input, loading, submit, tick } from "../core/parts.js";
import { wordsInput } from "./words.js";

/** @import {About} from "../core/wire.js" */
/** @import {Game} from "./game.js" */

const LIST_SECONDS = 10;
const SAMPLE = `You’re on mute, Can you see my screen?, Circle back, Quick win, Deep dive, Action item,
  Take it offline, Hard stop, Next slide, Bandwidth, Low-hanging fruit, A dog barks, Going forward,
  Touch base, Ballpark, Roadmap, Sorry I’m late, You go first, Big picture, Frozen video,
  Stakeholder, Parking lot, One more thing, Echo, Aligned, Follow-up, Who just joined?, Synergy`;

/** @param {About} about */
export function lobby(about) {
  const [making, games] = [h("div"), h("div", {}, loading())];
  const mayCreate = !about.arena || about.you || hostApi();
  fill(making, mayCreate ? newGame(about) : joinForm(about, () => fill(making, newGame(about))));
  new Poller(async () => {
    /** @type {Game[]} */
    const found = await api.get("/api/games", { limit: 20 });
    redraw(games, found, () =>
      found.length ? h("ul", { class: "plain" }, found.map(entry)) : empty("No games yet."),
    );
  }, LIST_SECONDS).refresh();
  const cards = [
    card("Make a game", making),
    card(about.arena ? "Games in this arena" : "Public games", games),
  ];
  show(
    h("h1", {}, "Bingo"),
    h("div", { class: "halves" }, about.arena && !hostApi() ? cards.toReversed() : cards),
  );
}

/** @param {Game} game */
function entry({ gameID, name, status }) {
  const link = h(
    "a",
    { href: `${BASE}/play/bingo?game=${gameID}`, "data-key": gameID },
    quoted(name),
  );
  return h("li", { class: "spread" }, link, h("span", { class: "badge" }, status));
}

/** @param {About} about */
function newGame(about) {
  const words = wordsInput(hostApi() ?? api);
  /** @type {import("../core/api.js").Api | undefined} */
  let arena;

  /** @param {Record<string, any>} values */
  async function create({ isPrivate, operatorKey, ...values }) {
    values.words = await words.entries();
    // A refused word list must not leave a new arena behind at each try.
    if (isPrivate) arena ??= await createArena({ name: values.name }, operatorKey);
    const owner = (isPrivate ? arena : hostApi()) ?? api;
    const { gameID } = await owner.send("POST", "/api/games", values);
    await leaveFor(`${owner.base}/play/bingo?game=${gameID}`);
  }

  const useSample = () => words.set(SAMPLE.split(/,\s+/));
  return form(
    create,
    input("Name of the game", { name: "name" }),
    words.nodes,
    h(
      "div",
      { class: "spread" },
      hint("One to a line; 25 fill a card."),
      button("Use meeting clichés", useSample, { class: "compact" }),
    ),
    h(
      "div",
      {},
      tick("Diagonals count", "diagonals", true),
      tick("Free space in the middle", "freeSpace", false),
      !about.arena &&
        tick(
          "Private: only for people with the link",
          "isPrivate",
          about.arena_creation === "anyone",
        ),
    ),
    !about.arena && operatorKeyField(about),
    submit("Create"),
  );
}
