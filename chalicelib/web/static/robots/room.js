/** A room's state, kept up to date from its frames. */

import { ApiError, api } from "../core/api.js";
import { Live } from "../core/live.js";

/** @import {Move, Puzzle} from "./puzzle.js" */
/** @typedef {{player: string, score: number}} Score */

/**
 * @typedef {object} Room
 * @property {string} roomId
 * @property {number} rounds
 * @property {string} difficulty
 * @property {string[]} players
 * @property {Record<string, number>} wins
 * @property {string[]} lastWinners
 * @property {string} socket
 * @property {string | null} gameId
 */

/**
 * @typedef {object} Game
 * @property {string} gameId
 * @property {number} round
 * @property {Puzzle} puzzle
 * @property {{timeLeft: number, status: string, phase: string}} game
 * @property {string | null} [winner]
 * @property {string | null} [reason]
 * @property {(Score & {moves: Move[]})[]} [solutions]
 * @property {Move[]} [replay]
 * @property {number | null} [optimal]
 * @property {Move[]} [optimalMoves]
 */

const ABANDONED_AFTER = 10;
const SHOWING_SECONDS = 30;

export class Followed {
  /** @type {Game | null} */
  game = null;
  /** @type {Score[]} Those with a solution, best first. */
  scores = [];
  /** When the clock runs out, by this device's time. */
  due = 0;
  #seq = 0;
  #deadline = 0;
  #onChange;
  #onEjected;
  #onDeleted;

  /** @param {Room} room @param {() => void} onChange @param {() => void} onEjected @param {() => void} onDeleted */
  constructor(room, onChange, onEjected, onDeleted) {
    this.room = room;
    this.url = `/rooms/${encodeURIComponent(room.roomId)}`;
    this.#onChange = onChange;
    this.#onEjected = onEjected;
    this.#onDeleted = onDeleted;
    this.live = new Live(
      room.socket,
      () =>
        this.#load().catch((error) => {
          if (!(error instanceof ApiError && error.status === 404)) throw error;
          this.#stopAsDeleted();
        }),
      (frame) => this.#hear(frame),
    );
    this.live.refresh();
  }

  get gameUrl() {
    return `${this.url}/games/${this.game?.gameId}`;
  }

  #stopAsDeleted() {
    this.live.stop();
    this.#onDeleted();
  }

  async #load() {
    const seq = this.#seq;
    /** @type {Room} */
    const room = await api.get(this.url);
    const current = `${this.url}/games/current`;
    /** @type {[Game | null, {scores: Score[]}]} */
    const [game, { scores }] = room.gameId
      ? await Promise.all([api.get(current), api.get(`${current}/scores`)])
      : [null, { scores: [] }];
    if (this.live.isStopped) return;
    Object.assign(this, { room, game, scores: scores.filter(({ score }) => score) });
    clearTimeout(this.#deadline);
    if (game && game.game.phase !== "over") {
      this.due = Date.now() + game.game.timeLeft * 1000;
      this.#deadline = this.live.expectDeadline(game.game.timeLeft || SHOWING_SECONDS);
    }
    this.#onChange();
    if (seq !== this.#seq) this.live.refresh(); // a frame overtook these replies
  }

  /** @param {{type: string, args: string[], seq?: number}} frame */
  #hear({ type, args: [name, ...rest], seq }) {
    if (type === "room.deleted") return this.#stopAsDeleted();
    if (seq === undefined || seq <= this.#seq) return;
    this.#seq = seq;
    const { room, game } = this;
    const others = room.players.filter((player) => player !== name);
    if (type === "player.kickout") {
      this.live.stop();
      return this.#onEjected();
    }
    if (type === "room.player.connected") {
      room.players = [...others, name];
    } else if (type === "room.player.disconnected") {
      room.players = others;
      if (others.length === 1) this.live.expectDeadline(ABANDONED_AFTER);
    } else if (type === "room.player.submittedSolution") {
      this.#score(name, Number(rest[0]));
    } else if (type === "room.replay.move" && game?.replay) {
      const [robot, row, column, direction] = rest;
      const move = { robot, originRow: Number(row), originColumn: Number(column), direction };
      // A reply may already have held this step.
      if (JSON.stringify(game.replay.at(-1)) !== JSON.stringify(move)) game.replay.push(move);
    } else {
      this.live.refresh();
    }
    this.#onChange();
  }

  /** @param {string} player @param {number} score */
  #score(player, score) {
    if (this.scores.some((known) => known.player === player && known.score <= score)) return;
    const others = this.scores.filter((known) => known.player !== player);
    this.scores = [...others, { player, score }].sort((a, b) => a.score - b.score);
  }
}
