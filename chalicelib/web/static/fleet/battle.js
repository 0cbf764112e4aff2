/** A match, for one of its players. */

import { ApiError, api, inOrder } from "../core/api.js";
import { Clock } from "../core/clock.js";
import { fill, h, quoted, redraw, set } from "../core/dom.js";
import { placeOf } from "../core/grid.js";
import { Poller } from "../core/live.js";
import { attempt, toast } from "../core/messages.js";
import { button, row } from "../core/parts.js";
import { damage, follow, isAbandoned, reasonOf, stateOf } from "./match.js";
import { sea } from "./sea.js";
import { cellName, fleetOf, WATERS } from "./ships.js";
import { waitingParts } from "./waiting.js";

/** @import {Arena, Match} from "../core/wire.js" */
/** @import {Dialect} from "./dialects.js" */

const PUBLIC_CLOCK = 60; // No reply gives it, so assume less than it is.
const PAIRING_SECONDS = 3;
const SEAT_IS_GONE = ["seat_lapsed", "no_games_left"];

/**
 * @param {Match} match
 * @param {Dialect} speak
 * @param {Arena | null} arena
 * @param {boolean} askedForHouse
 */
export function battle(match, speak, arena, askedForHouse) {
  const { game } = match;
  let you = match.you ?? 0;
  const { size, title } = WATERS[game];
  const [headline, latest] = [h("p", { class: "headline" }), h("p", { class: "soft" })];
  const [actions, remarks, rival] = [h("div"), h("div"), h("figcaption")];
  const waiting = waitingParts(game);
  const [dealt, suffered] = [h("p", { class: "soft small" }), h("p", { class: "soft small" })];
  const clock = new Clock();
  const queue = inOrder();
  const theirs = sea(game, "Opponent’s grid", (cell) => ({ onclick: () => aim(cell) }));
  const ours = sea(game, "Your grid");
  const shotsBy = (/** @type {number} */ seat) => match.shots.filter((shot) => shot.seat === seat);
  // Against a Critters client that means x as the column, a shot lands mirrored until we swap too.
  let swapsAxes = false;
  let hasResigned = false;

  /** Shows at once, however slow the reply, and a double click is one shot. @param {number} cell */
  async function aim(cell) {
    const target = theirs.cells[cell];
    if (target.hasAttribute("data-aimed")) return;
    set(target, { "data-aimed": true });
    await queue(() => attempt(() => fire(cell)));
    set(target, { "data-aimed": false });
  }

  /** In fair Critters the first to finish waits for the other's count. */
  function hasHitAll() {
    return shotsBy(you).filter(({ hit }) => hit).length === match.my_ships?.length;
  }

  /** @param {number} cell */
  async function fire(cell) {
    const [row, column] = placeOf(cell, size);
    const wasTried = (r = row, c = column) =>
      shotsBy(you).some((shot) => shot.row === r && shot.column === c);
    if (match.status !== "playing" || hasHitAll()) return;
    if (match.turn !== null && match.turn !== you) return toast("Wait for your turn.");
    if (wasTried()) return toast(`You have already fired at ${cellName(row, column)}.`);
    try {
      const remark = await (swapsAxes
        ? speak.fire(match, column, row)
        : speak.fire(match, row, column));
      if (remark) return toast(remark);
    } finally {
      await live.refresh();
    }
    if (game === "critters" && !wasTried() && wasTried(column, row)) swapsAxes = !swapsAxes;
  }

  async function resign() {
    if (match.status === "playing" && !confirm("Resign this match?")) return;
    // A Critters poll that overtook this would take a new seat.
    await queue(async () => {
      hasResigned = true;
      await api.send("POST", `/matches/${game}/${match.id}/resign`);
      await live.refresh();
    });
  }

  function outlook() {
    if (isAbandoned(match) && !match.voided)
      return hasResigned
        ? "You gave up the seat."
        : "Your seat was released before an opponent came.";
    if (match.winner !== null)
      return `${match.winner === match.players[you] ? "You won" : "You lost"}: ${reasonOf(match)}.`;
    if (match.status !== "playing") return stateOf(match);
    if (hasHitAll()) return "You have hit them all. Your opponent may yet do it in fewer shots.";
    if (match.turn === null) return `You are the ${speak.animal?.(match)}. Fire at will.`;
    return match.turn === you ? "Your turn. Choose a cell." : stateOf(match);
  }

  /** What the headline has no room for. */
  function remark() {
    if (match.voided)
      return `It counts for neither of you.${match.tournament ? " You owe each other this tournament game again." : ""}`;
    if (isAbandoned(match)) {
      if (hasResigned) return "";
      return match.reason === "timeout"
        ? "A seat is held for a limited time, and only while this page is in view."
        : "That happens when you join again elsewhere, or have no tournament games left.";
    }
    if (askedForHouse && (match.tournament || match.status === "waiting"))
      return "You asked for the house, but you are in a tournament. This is one of your tournament games.";
    return match.tournament ? "This is a tournament game." : "";
  }

  /** @param {string} who @param {number} seat */
  function lastShot(who, seat) {
    const shot = shotsBy(seat).at(-1);
    if (!shot) return "";
    const result = shot.sunk ? `sank a ship of ${shot.sunk}` : shot.hit ? "hit" : "missed";
    return `${who} ${result} at ${cellName(shot.row, shot.column)}. `;
  }

  /** @param {Match} next */
  function draw(next) {
    match = next;
    you = match.you ?? 0;
    clock.set(match.status === "playing" ? match.seconds_left : null);
    redraw(
      headline,
      [match.status, match.turn, match.voided, hasHitAll(), speak.animal?.(match)],
      outlook,
    );
    redraw(remarks, remark(), () => remark() && h("p", { class: "notice" }, remark()));
    redraw(latest, match.shots.length, () => lastShot("You", you) + lastShot("They", 1 - you));
    redraw(rival, match.players, () => quoted(match.players[1 - you] ?? "Empty seat"));
    theirs.draw(fleetOf(game, match.ships?.[1 - you] ?? []), shotsBy(you));
    ours.draw(fleetOf(game, match.my_ships ?? []), shotsBy(1 - you));
    fill(dealt, damage(match, shotsBy(you)));
    fill(suffered, damage(match, shotsBy(1 - you)));
    for (const part of [waiting.cause, waiting.invite]) part.hidden = match.status !== "waiting";
    redraw(actions, match.status, () =>
      match.reason
        ? row(
            h("a", { class: "button primary", href: location.pathname }, "Play again"),
            match.shots.length > 0 &&
              h(
                "a",
                { class: "button", href: `${api.base}/?watch=${game}/${match.id}#watch` },
                "Replay",
              ),
          )
        : button(match.status === "waiting" ? "Give up the seat" : "Resign", resign, {
            class: "danger",
          }),
    );
  }

  /** In an arena, only this poll or the rival's can pair two seats that are both waiting. */
  async function holdSeat() {
    if (match.status !== "waiting") return holder.stop();
    // Asking to hold a Critters seat that has ended would take a new one, so look first.
    await live.refresh();
    if (match.status !== "waiting") return;
    try {
      await speak.holdSeat(match);
    } catch (error) {
      if (!(error instanceof ApiError && SEAT_IS_GONE.includes(error.code))) throw error;
      return live.refresh();
    }
    if (arena) await waiting.explain(match.id);
  }

  const live = follow(match, draw);
  const holder = new Poller(
    () => queue(holdSeat),
    arena ? Math.min(PAIRING_SECONDS, arena.turn_clock / 3) : PUBLIC_CLOCK / 3,
  );
  if (arena) holder.refresh();
  return [
    h("div", { class: "spread" }, h("h1", {}, title), clock.node, actions),
    h("div", { class: "report", role: "status" }, headline, waiting.cause, latest),
    remarks,
    waiting.invite,
    h(
      "div",
      { class: "sides battle" },
      h("figure", {}, rival, theirs.node, dealt),
      h("figure", {}, h("figcaption", {}, "You"), ours.node, suffered),
    ),
  ];
}
