/** A bingo game's public state, kept up to date. The projector uses it too. */

import { ApiError, api } from "../core/api.js";
import { quoted } from "../core/dom.js";
import { Live } from "../core/live.js";
import { empty, table } from "../core/parts.js";

/** @typedef {{name: string, wordScore: number, bingoScore: number, version: number}} Score */
/** @typedef {{bingoID: string, name: string, type: string, index: number, words: string[], verified: boolean}} Bingo */
/** @typedef {{cardID: string, words: {word: string, marked: boolean | null}[], bingos: Bingo[]}} Card */

/**
 * @typedef {object} Game
 * @property {string} gameID
 * @property {string} name
 * @property {"open" | "started" | "ended"} status
 * @property {number} deal
 * @property {number} version
 * @property {string[]} words
 * @property {boolean} diagonals
 * @property {boolean} freeSpace
 * @property {Score[]} scores
 * @property {string} socket
 * @property {boolean} canEdit
 * @property {string} [warning]
 */

export const SIDE = 5;

export class Followed {
  /** @type {Bingo[]} */
  bingos = [];
  /** @type {Map<string, Score>} */
  #scores = new Map();
  #called = new Set();
  #onChange;
  #onBingo;
  #onDeleted;

  /**
   * @param {Game} game
   * @param {() => unknown} onChange
   * @param {(bingo: Bingo) => void} onBingo
   * @param {() => void} [onDeleted] It must take the game off the screen.
   */
  constructor(game, onChange, onBingo, onDeleted = () => location.reload()) {
    this.game = game;
    this.url = `/api/games/${game.gameID}`;
    this.#onChange = onChange;
    this.#onBingo = onBingo;
    this.#onDeleted = onDeleted;
    this.#keepNewest(game.scores);
    this.live = new Live(
      game.socket,
      () =>
        this.#load().catch((error) => {
          if (!(error instanceof ApiError && error.status === 404)) throw error;
          this.#stopAsDeleted();
        }),
      (frame) => this.#hear(frame),
    );
    this.live.refresh();
  }

  /** Best first. */
  get scores() {
    return [...this.#scores.values()].sort(
      (a, b) => b.bingoScore - a.bingoScore || b.wordScore - a.wordScore,
    );
  }

  #stopAsDeleted() {
    this.live.stop();
    this.#onDeleted();
  }

  async #load() {
    const before = this.bingos;
    const known = new Set(this.#scores.keys());
    /** @type {Game} */
    const game = await api.get(this.url);
    const bingos = game.scores.some((score) => score.bingoScore)
      ? await api.getAll(`${this.url}/bingos`)
      : [];
    if (this.bingos === before) this.bingos = bingos;
    else this.live.refresh(); // a frame overtook these replies
    this.game = game;
    // Drop those whom the host has removed, but not one who joined while the reply was on its way.
    const listed = new Set(game.scores.map(({ name }) => name));
    this.#scores = new Map(
      [...this.#scores].filter(([name]) => listed.has(name) || !known.has(name)),
    );
    this.#keepNewest(game.scores);
    await this.#onChange();
  }

  /** @param {{scores?: Score[], updates?: any[], version?: number}} frame */
  #hear({ scores, updates = [], version = 0 }) {
    if (!scores) return;
    if (updates.some(({ type }) => type === "deleted")) return this.#stopAsDeleted();
    for (const { type, name, index, marked, bingo, version } of updates) {
      if (version <= (this.#scores.get(bingo?.name ?? name)?.version ?? 0)) continue;
      if (bingo) this.#record(bingo);
      if (type === "cell" && !marked) this.#withdraw(name, index);
    }
    for (const { bingo } of updates.filter(({ type }) => type === "bingo")) this.#call(bingo);
    this.#keepNewest(scores);
    const newest = Math.max(
      version,
      ...updates.filter(({ type }) => type === "game").map((update) => update.version),
    );
    // Marking a cell again brings its bingos back without a call.
    const standing = this.scores.reduce((sum, score) => sum + score.bingoScore, 0);
    if (newest > this.game.version || standing !== this.bingos.length) this.live.refresh();
    this.#onChange();
  }

  /** @param {Bingo} bingo */
  #record(bingo) {
    const at = this.bingos.findIndex(({ bingoID }) => bingoID === bingo.bingoID);
    this.bingos = at < 0 ? [...this.bingos, bingo] : this.bingos.with(at, bingo);
  }

  /** Worked out here, or every phone in the room would ask at once. @param {string} name @param {number} cell */
  #withdraw(name, cell) {
    const kept = this.bingos.filter(
      (bingo) => bingo.name !== name || !cellsOf(bingo).includes(cell),
    );
    if (kept.length < this.bingos.length) this.bingos = kept;
  }

  /** @param {Bingo} bingo */
  #call(bingo) {
    const key = `${this.game.deal}/${bingo.bingoID}`;
    if (!this.#called.has(key)) this.#onBingo(bingo);
    this.#called.add(key);
  }

  /** @param {Score[]} scores */
  #keepNewest(scores) {
    for (const score of scores) {
      if (score.version > (this.#scores.get(score.name)?.version ?? -1))
        this.#scores.set(score.name, score);
    }
  }
}

/** @param {Bingo} bingo */
export function cellsOf({ type, index }) {
  if (type === "corners") return [0, 4, 20, 24];
  const [start, step] =
    { row: [index * SIDE, 1], column: [index, SIDE] }[type] ?? (index ? [4, 4] : [0, 6]);
  return Array.from({ length: SIDE }, (_, at) => start + at * step);
}

/** @param {Bingo} bingo */
export function wordsOf(bingo) {
  return bingo.words.flatMap((word, at) => [at > 0 && " · ", quoted(word)]);
}

/** @param {Bingo} bingo */
export function lineOf({ type, index }) {
  return (
    { row: `row ${index + 1}`, column: `column ${index + 1}`, corners: "four corners" }[type] ??
    "a diagonal"
  );
}

/** @param {Score[]} scores @param {string} [you] */
export function scoreTable(scores, you) {
  if (!scores.length) return empty("Nobody has a card yet.");
  const rows = scores.map(({ name, wordScore, bingoScore }) => [
    quoted(name),
    wordScore,
    bingoScore,
  ]);
  return table(
    ["Player", "#Words", "#Bingos"],
    rows,
    scores.findIndex(({ name }) => name === you),
  );
}
