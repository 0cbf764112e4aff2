/** The page at an arena's own address. */

import { BASE, STATIC } from "../core/api.js";
import { h, quoted } from "../core/dom.js";
import { playIsOff, playIsOffNotice, reloadWhenKeyIsLost, show, start } from "../core/page.js";
import { belonging, founding } from "./membership.js";
import { ownRuns } from "./runs.js";
import { playerStatus } from "./status.js";
import { askedFor, watching } from "./watch.js";

const GAMES = {
  Minesweeper: "Clear the field by deduction alone.",
  Battleship: "Sink the house’s fleet, or a friend’s.",
  Critters: "Fox against badger, with no turns.",
  Bingo: "Your own words, a card for everyone.",
  Robots: "Race to the goal in the fewest slides.",
};

/** @param {[string, string]} game */
function tile([title, pitch]) {
  const name = title.toLowerCase();
  const art = h("img", { src: `${STATIC}/art/${name}.svg`, alt: "", width: 160, height: 100 });
  return h(
    "li",
    {},
    h(
      "a",
      { href: `${BASE}/play/${name}` },
      art,
      h("div", {}, h("h2", {}, title), h("p", { class: "soft small" }, pitch)),
    ),
  );
}

start((about) => {
  const { arena } = about;
  if (arena) reloadWhenKeyIsLost();
  const runs = ownRuns(about);
  const status = arena && playerStatus(about);
  const side = arena
    ? belonging(about, (you) => {
        runs.follow(you);
        status?.refresh();
      })
    : founding(about);
  const isArriving = arena && !about.you;
  show(
    h(
      "div",
      { class: "hero" },
      h("h1", {}, arena ? quoted(arena.name) : "Five small games, for people and their bots"),
      h(
        "p",
        { class: "soft" },
        "Play in the browser, or ",
        h("a", { href: `${BASE}/docs` }, "write a client"),
        " against the same API.",
      ),
    ),
    playIsOff(about) && playIsOffNotice(),
    isArriving && side,
    status?.node,
    runs.challenges,
    h("ul", { class: "games" }, Object.entries(GAMES).map(tile)),
    h(
      "div",
      { class: "lower" },
      !isArriving && side,
      h("div", { class: "stack" }, runs.recent, watching()),
    ),
  );
  if (about.you && !playIsOff(about)) runs.follow(about.you);
  document.getElementById(askedFor() ? "watch" : location.hash.slice(1))?.scrollIntoView();
});
