// How the Node bot calls the server. `files.read` copies this into it.

export const server = {
  url: "",
  /** @type {Record<string, string>} */
  headers: { "Content-Type": "application/json" },
  hasAnswered: false,
  lastNotice: "",
  waitingReason: "",
};

/** The server said no. `code` says why, such as "wrong_key". */
export class Refused extends Error {
  /** @param {string} message @param {string} [code] */
  constructor(message, code) {
    super(message);
    this.code = code;
  }
}

/** An error handler that turns these refusals into null. @param {string[]} codes */
export function ignore(...codes) {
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
export async function call(method, path, values = {}, { repeat = true } = {}) {
  for (const wait of waits(0.2, 5)) {
    const { status, retryAfter, reply } = await send(method, path, values);
    if (status >= 200 && status < 300 && reply) return reply;
    if (![0, 408, 429, 500, 502, 503, 504].includes(status)) {
      throw new Refused(reply?.message ?? "this is not a Parlour server", reply?.error);
    }
    if (!server.hasAnswered && wait > 0.8) throw new Refused("nothing answers at that address");
    if (reply?.error === "slow_down") {
      await sleep(retryAfter || wait); // a run's ordinary pacing
      continue;
    }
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
    response = await fetch(server.url + path + query, {
      method,
      headers: server.headers,
      body: query ? undefined : JSON.stringify(values),
      signal: AbortSignal.timeout(15_000),
    });
    text = await response.text();
  } catch {
    return { status: 0, retryAfter: 0, reply: null };
  }
  server.hasAnswered = true;
  const notice = response.headers.get("Parlour-Notice");
  if (notice && notice !== server.lastNotice) {
    server.lastNotice = notice;
    console.error(notice);
  }
  const retryAfter = Number(response.headers.get("Retry-After")) || 0;
  try {
    return { status: response.status, retryAfter, reply: JSON.parse(text) };
  } catch {
    return { status: response.status, retryAfter, reply: null };
  }
}

/** The player whose personal URL this is, or null if it is nobody's. */
export function whoAmI() {
  return call("GET", "/me").catch(ignore("unauthorized"));
}

/** Says it once, until `server.waitingReason` is cleared. @param {string} reason */
export function sayWaiting(reason) {
  if (reason === server.waitingReason) return;
  server.waitingReason = reason;
  console.error(reason);
}

export async function sayWhatIsAwaited() {
  sayWaiting(`Waiting for ${(await whoAmI())?.waiting_for ?? "an opponent"}`);
}

/**
 * What a seat waits for can change, as when a tournament starts, so a bot keeps asking.
 * @param {number} polls @param {number} wait
 */
export function isTimeToAsk(polls, wait) {
  return wait > 0.3 && polls % 4 === 0;
}

/**
 * Ever longer waits, because each request costs the server's owner something.
 * @param {number} first @returns {Generator<number, never>}
 */
export function* waits(first, longest = 1) {
  for (let wait = first; ; wait = Math.min(wait * 1.5 + 0.01, longest)) yield wait;
}

/** @param {number} seconds */
export function sleep(seconds) {
  return new Promise((wake) => setTimeout(wake, seconds * 1000));
}

/** @param {string} message @returns {never} */
export function stop(message) {
  console.error(message);
  process.exit(1);
}

/** @param {() => Promise<void>} main */
export function launch(main) {
  process.on("SIGINT", () => process.exit(130));
  main().catch((error) => {
    if (!(error instanceof Refused)) throw error;
    stop(`Stopped: ${error.message}. Check your URL and options.`);
  });
}
