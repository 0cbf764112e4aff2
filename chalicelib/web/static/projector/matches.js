/** The projector for practice or a round robin: the latest matches, and who is ahead. */

import { api } from "../core/api.js";
import { fill, h, quoted, redraw } from "../core/dom.js";
import { Poller } from "../core/live.js";
import { empty, hint, loading, table } from "../core/parts.js";
import { WATERS } from "../fleet/ships.js";
import { sides } from "../fleet/sides.js";
import { rankOf } from "../host/results.js";
import { pagedTable } from "./paging.js";

/** @import {FleetGame, Match, MatchSummary, Standing, Tournament} from "../core/wire.js" */
/** @typedef {MatchSummary & {tournament: number | null, voided: string | null}} Listed */
/** @typedef {Standing & {rank: string, tiebreak_shots: number | null}} Placed */

// Bots finish a match in seconds, so a socket for each would mostly be opening and closing.
const POLL_SECONDS = 2;
const MATCHES_BESIDE_A_TABLE = 2;
const MATCHES_ALONE = 4;

/** @param {FleetGame} game @param {boolean} isPrivate The public arena has no standings. */
export function practiceScreen(game, isPrivate) {
  const boards = latestMatches(game, isPrivate ? MATCHES_BESIDE_A_TABLE : MATCHES_ALONE);
  if (!isPrivate) {
    new Poller(boards.load, POLL_SECONDS).refresh();
    return { content: boards.node };
  }
  const standings = pagedTable(standingsTable);
  const load = async () => standings.draw(await api.getAll("/standings", { game }));
  new Poller(() => Promise.all([boards.load(), load()]), POLL_SECONDS).refresh();
  const note = hint(`${WATERS[game].title}: every match between two players`);
  return { content: [boards.node, ranking("Practice standings", note, standings)] };
}

/** @param {Tournament} first */
export function leagueScreen({ game, number, name }) {
  const boards = latestMatches(game, MATCHES_BESIDE_A_TABLE, number);
  const [places, progress] = [pagedTable(placesTable), hint()];

  async function load() {
    /** @type {Tournament} */
    const { status, played, total, table } = await api.get(`/tournaments/${number}`);
    const isOver = status === "finished";
    fill(
      progress,
      `${WATERS[game].title}: ${played} of ${total} games played`,
      isOver && ". Finished",
    );
    places.draw(table.map((row) => ({ ...row, rank: rankOf(row, table) })));
    boards.node.hidden = isOver;
    if (!isOver) await boards.load();
  }

  new Poller(load, POLL_SECONDS).refresh();
  return { content: [boards.node, ranking(name, progress, places)] };
}

/** @param {string} title @param {HTMLElement} note @param {{node: HTMLElement, paging: HTMLElement}} rows */
function ranking(title, note, rows) {
  const heading = h("div", { class: "spread" }, h("h2", {}, quoted(title)), note);
  return h("section", { class: "card ranking" }, heading, rows.node, rows.paging);
}

/** @param {Standing[]} rows */
function standingsTable(rows) {
  if (!rows.length) return empty("No results yet.");
  return table(
    ["Player", "#Won", "#Played", "#Shots"],
    rows.map((row) => [quoted(row.name), row.won, row.played, figure(row.mean_shots)]),
  );
}

/** The shots are those that break a tie, so that they agree with the order. @param {Placed[]} rows */
function placesTable(rows) {
  return table(
    ["#Rank", "Player", "#Won", "#Lost", "#Shots"],
    rows.map((row) => [
      row.rank,
      quoted(row.name),
      row.won,
      row.played - row.won,
      figure(row.tiebreak_shots),
    ]),
  );
}

/** @param {number | null} mean */
function figure(mean) {
  return mean?.toFixed(1) ?? "–";
}

/**
 * Matches in play come first. Finished ones fill the other places, so the wall does not jump about.
 * @param {FleetGame} game @param {number} most @param {number} [tournament] Only this one's games.
 */
function latestMatches(game, most, tournament) {
  const node = h("div", { class: "running" }, loading());
  const places = Array.from({ length: most }, () => sides(game));
  /** @type {number[]} */
  let shown = [];

  async function load() {
    /** @type {Listed[]} */
    const listed = await api.get("/matches", { game });
    const isOver = (/** @type {Listed} */ match) => Number(match.status !== "playing");
    const staysOn = (/** @type {Listed} */ match) =>
      Number(!isOver(match) && shown.includes(match.id));
    const ids = listed
      .filter((match) => match.players.length === 2 && !match.voided)
      .filter((match) => !tournament || match.tournament === tournament)
      .sort((one, other) => isOver(one) - isOver(other) || staysOn(other) - staysOn(one))
      .slice(0, most)
      .map(({ id }) => id);
    // A match keeps its place for as long as it is shown.
    const fresh = ids.filter((id) => !shown.includes(id));
    shown = [...shown.flatMap((id) => (ids.includes(id) ? id : (fresh.shift() ?? []))), ...fresh];
    /** @type {Match[]} */
    const matches = await Promise.all(shown.map((id) => api.get(`/matches/${game}/${id}`)));
    matches.forEach((match, at) => {
      // There is no room here to list what was sunk.
      const shots = match.shots.map((shot) => ({ ...shot, sunk: null }));
      places[at].draw({ ...match, shots, ships: null });
    });
    redraw(node, matches.length, () =>
      matches.length
        ? matches.map((_, at) =>
            h("div", { class: "card" }, h("div", { class: "fitted" }, places[at].node)),
          )
        : empty("No match is being played."),
    );
  }

  return { node, load };
}
