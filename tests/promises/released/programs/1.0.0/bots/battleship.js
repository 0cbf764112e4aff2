// A Battleship bot for Parlour. Run it with `node battleship.js URL`; improve chooseShot.

const SIZE = 10;
const SHIPS = [5, 4, 3, 3, 2];

/** @typedef {{row: number, column: number}} Cell Both count from 0. */
/** @typedef {Cell & {result: "miss" | "hit" | "sunk"}} Shot */

/**
 * Where to fire next. IMPROVE THIS.
 *
 * An idea: after a hit, try the four cells next to it.
 * @param {Shot[]} shots This game's shots, oldest first: [{row: 0, column: 3, result: "miss"}]
 * @returns {Cell}
 */
function chooseShot(shots) {
  const untried = [];
  for (let row = 0; row < SIZE; row++) {
    for (let column = 0; column < SIZE; column++) {
      const isTried = shots.some((shot) => shot.row === row && shot.column === column);
      if (!isTried) untried.push({ row, column });
    }
  }
  return untried[randomBelow(untried.length)];
}

/** @returns {number[][]} A random board: 0 for water, or the length of the ship there. */
function placeShips() {
  const board = Array.from({ length: SIZE }, () => Array(SIZE).fill(0));
  for (const length of SHIPS) {
    let cells;
    do {
      const line = randomBelow(SIZE);
      const start = randomBelow(SIZE - length + 1);
      const across = Array.from({ length }, (_, step) => [line, start + step]);
      cells = randomBelow(2) ? across : across.map(([row, column]) => [column, row]);
    } while (cells.some(([row, column]) => board[row][column]));
    for (const [row, column] of cells) board[row][column] = length;
  }
  return board;
}

/** @param {number} limit */
function randomBelow(limit) {
  return Math.floor(Math.random() * limit);
}

// You need not change anything below this line.

const USAGE = `node battleship.js URL [options]
  URL           your personal URL, or the server's address
  --games N     stop after this many (default: never)
  --opponent X  anyone, self, or house:easy, house:medium, house:hard
  --name X      needed only to tell two of your bots apart
  --pause S     seconds between moves (default: 0.1)`;

const bot = { url: "", user: "", shownAs: "", pause: 0.1, hasAnswered: false };

async function main() {
  const options = readOptions(process.argv.slice(2));
  bot.url = options.url.replace(/\/+$/, "");
  bot.pause = Number(options.pause);
  const me = await call("GET", "/me").catch(ignore("unauthorized"));
  // A restarted bot joins under the same name, which resigns its old game and frees its opponent.
  bot.user = options.name || me?.name || `bot-${randomBelow(1e6)}`;
  bot.shownAs = me?.name ?? bot.user;
  for (let played = 0; played < Number(options.games); ) {
    const gameId = await join(options.opponent);
    const result = await play(gameId).catch(ignore("seat_lapsed", "unknown_game")); // join again
    if (result) console.log(`Game ${++played}: ${result}`);
  }
}

/** @param {string[]} words */
function readOptions(words) {
  /** @type {Record<string, string>} */
  const options = { url: "", games: "Infinity", opponent: "", name: "", pause: "0.1" };
  while (words.length) {
    const key = words[0].startsWith("--") ? words.splice(0, 1)[0].slice(2) : "url";
    if (!(key in options) || !words.length) stop(USAGE);
    options[key] = words.splice(0, 1)[0];
  }
  if (!options.url || !(Number(options.games) >= 0 && Number(options.pause) >= 0)) stop(USAGE);
  if (!/^https?:\/\//.test(options.url)) stop("The URL must start with http:// or https://");
  return options;
}

/** @param {string} opponent @returns {Promise<number>} The game's id. */
async function join(opponent) {
  const seat = { user: bot.user, board: placeShips(), opponent: opponent || undefined };
  const delays = waits(0.5, 5);
  for (let hasSaid = false; ; ) {
    try {
      const joined = await call("POST", "/games/join", seat, { repeat: false });
      const gameId = joined ? joined.game_id : await unfinishedGame();
      if (gameId) return gameId;
    } catch (error) {
      ignore("no_games_left")(error);
      if (!hasSaid) console.error("No games left; waiting for the host");
      hasSaid = true;
      await sleep(delays.next().value);
    }
  }
}

/** The game of a join whose reply was lost. Joining again would resign it. */
async function unfinishedGame() {
  const newest = { game: "battleship", player: bot.shownAs, limit: 1 };
  const [match] = await call("GET", "/matches", newest);
  if (!match) return null;
  const status = await statusOf(match.id).catch(ignore("not_in_game", "seat_lapsed"));
  return status?.game_status === "playing" ? match.id : null;
}

/** @param {number} gameId */
function statusOf(gameId) {
  return call("GET", "/games/status", { user: bot.user, game_id: gameId });
}

/** @param {number} gameId @returns {Promise<string>} How it went. */
async function play(gameId) {
  /** @type {Shot[]} */
  const shots = [];
  while (true) {
    for (const wait of waits(bot.pause)) {
      await sleep(wait);
      const { game_status, my_turn } = await statusOf(gameId);
      if (game_status !== "playing") return `${game_status} after ${shots.length} shots`;
      if (my_turn) break;
    }
    const { row, column } = chooseShot([...shots]);
    const shot = await fire(gameId, { row, column }).catch(ignore("game_over", "not_your_turn"));
    if (shot) shots.push({ row, column, result: shot.sunk ? "sunk" : shot.hit ? "hit" : "miss" });
  }
}

/** What the shot did, or null if it did not count. @param {number} gameId @param {Cell} cell */
async function fire(gameId, { row, column }) {
  const square = `${String.fromCharCode(65 + column)}${row + 1}`;
  const move = { user: bot.user, game_id: gameId, shot: square };
  const result = await call("POST", "/games/fire", move, { repeat: false });
  if (result) return result;
  // The reply was lost. Firing again could waste a turn, so look the shot up.
  const match = await call("GET", `/matches/battleship/${gameId}`);
  for (const shot of match.shots.slice(-2)) {
    const isMine = match.players[shot.seat] === bot.shownAs;
    if (isMine && shot.row === row && shot.column === column) return shot;
  }
  return null;
}

/** The server said no. `code` says why, such as "wrong_key". */
class Refused extends Error {
  /** @param {string} message @param {string} [code] */
  constructor(message, code) {
    super(message);
    this.code = code;
  }
}

/** An error handler that turns these refusals into null. @param {string[]} codes */
function ignore(...codes) {
  return (/** @type {unknown} */ error) => {
    if (error instanceof Refused && codes.includes(error.code ?? "")) return null;
    throw error;
  };
}

/**
 * Try until there is a reply. With `repeat: false`, give null if one may have been lost.
 * @param {string} method @param {string} path @param {Record<string, any>} values
 * @returns {Promise<any>}
 */
async function call(method, path, values = {}, { repeat = true } = {}) {
  for (const wait of waits(0.2, 5)) {
    const { status, retryAfter, reply } = await send(method, path, values);
    if (status >= 200 && status < 300 && reply) return reply;
    if (![0, 408, 429, 500, 502, 503, 504].includes(status)) {
      throw new Refused(reply?.message ?? "this is not a Parlour server", reply?.error);
    }
    if (!bot.hasAnswered && wait > 0.8) throw new Refused("nothing answers at that address");
    console.error(`The server is busy or away (${status || "no reply"}); waiting`);
    await sleep(Math.max(retryAfter, wait) + Math.random() * wait); // not all at once
    if (!repeat && status !== 429) return null; // after a 429, nothing has happened
  }
}

/**
 * The status (0 for no reply), the seconds in Retry-After, and the JSON.
 * @param {string} method @param {string} path @param {Record<string, any>} values
 */
async function send(method, path, values) {
  const query = method === "GET" ? `?${new URLSearchParams(values)}` : "";
  let response, text;
  try {
    response = await fetch(bot.url + path + query, {
      method,
      headers: { "Content-Type": "application/json" },
      body: query ? undefined : JSON.stringify(values),
      signal: AbortSignal.timeout(15_000),
    });
    text = await response.text();
  } catch {
    return { status: 0, retryAfter: 0, reply: null };
  }
  bot.hasAnswered = true;
  const retryAfter = Number(response.headers.get("Retry-After")) || 0;
  try {
    return { status: response.status, retryAfter, reply: JSON.parse(text) };
  } catch {
    return { status: response.status, retryAfter, reply: null };
  }
}

/**
 * Ever longer waits, because each request costs the server's owner something.
 * @param {number} first @returns {Generator<number, never>}
 */
function* waits(first, longest = 1) {
  for (let wait = first; ; wait = Math.min(wait * 1.5 + 0.01, longest)) yield wait;
}

/** @param {number} seconds */
function sleep(seconds) {
  return new Promise((wake) => setTimeout(wake, seconds * 1000));
}

/** @param {string} message */
function stop(message) {
  console.error(message);
  process.exit(1);
}

process.on("SIGINT", () => process.exit(130));
main().catch((error) => {
  if (!(error instanceof Refused)) throw error;
  stop(`Stopped: ${error.message}. Check your URL and options.`);
});
