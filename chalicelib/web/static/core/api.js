/** Calls the public API of the arena that the page is in. */

import { backOff, check, noteAnswer, noteLoss, onReturn } from "./network.js";

export const { root: ROOT = "", base: BASE = "", static: STATIC = "" } = document.body.dataset;

const PATIENCE_MS = 20_000;
const SUSPICIOUS_MS = 4000;
const MOST_RETRIES = 3;

export class ApiError extends Error {
  /** @param {{message: string, error?: string, status: number}} body Status 0 is no reply. */
  constructor({ message, error = "", status }) {
    super(
      `${message.charAt(0).toUpperCase()}${message.slice(1)}${/[.?!]$/.test(message) ? "" : "."}`,
    );
    this.code = error;
    this.status = status;
  }

  /** Whether the server turned it away untried. */
  get neverRan() {
    return this.status === 429 || this.code === "busy";
  }

  /** Whether the same request may work later. */
  get isPassing() {
    // Critters sends its refusals as 500, each with a code of its own.
    if (this.status === 500) return ["", "internal_server_error"].includes(this.code);
    return [0, 429].includes(this.status) || this.status > 500;
  }
}

/** @param {number} ms */
export function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

export class Api {
  /** @type {(() => void) | undefined} Set where the key is a player's, which the host can withdraw. */
  onSignedOut;
  /** @type {((warning: string) => void) | undefined} Hears the `warning` in the reply to a change. */
  onWarning;

  /**
   * @param {string} base
   * @param {string} [key] Without one, the cookie says who is calling.
   */
  constructor(base, key) {
    this.base = base;
    this.key = key;
  }

  /** @param {string} path @param {Record<string, string | number>} [query] */
  async get(path, query) {
    return (await this.request("GET", query ? `${path}?${queryOf(query)}` : path)).body;
  }

  /** Every page of a list. @param {string} path @param {Record<string, string | number>} [query] */
  async getAll(path, query = {}) {
    const entries = [];
    for (let cursor = ""; ; ) {
      const { body, link } = await this.request("GET", `${path}?${queryOf({ ...query, cursor })}`);
      entries.push(...body);
      if (!link) return entries;
      cursor = link.searchParams.get("cursor") ?? "";
    }
  }

  /** @param {string} method @param {string} path @param {object} [values] */
  async send(method, path, values) {
    return (await this.request(method, path, values)).body;
  }

  /**
   * A request refused with 429 or `busy` never ran, so any may be repeated. Only a safe one may be
   * after a lost connection or a 5xx, which is what a throttled function gives. A read may be
   * repeated without a withdrawn key.
   * @param {string} method
   * @param {string} path
   * @param {object} [values]
   * @param {{isSafe?: boolean}} [options] Safe means that twice does the same as once.
   */
  async request(method, path, values, { isSafe = method === "GET" } = {}) {
    for (let retries = 0; ; retries++) {
      const began = performance.now();
      try {
        return await this.requestOnce(method, path, values, { isSafe });
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        const isSignedOut = error.code === "wrong_key" && !!this.onSignedOut;
        const mayRepeat =
          error.neverRan || (isSafe && error.isPassing) || (method === "GET" && isSignedOut);
        const hasTimedOut = performance.now() - began >= PATIENCE_MS;
        if (!mayRepeat || hasTimedOut || retries === MOST_RETRIES) throw error;
      }
      await backOff(retries, PATIENCE_MS);
    }
  }

  /**
   * For a caller that does its own repeating.
   * @param {string} method
   * @param {string} path
   * @param {object} [values]
   * @param {{isSafe?: boolean}} [options]
   * @returns {Promise<{body: any, link: URL | null, status: number, headers: Headers}>}
   */
  async requestOnce(method, path, values, { isSafe = true } = {}) {
    const { status, text, link, headers } = await watched(isSafe, (signal) =>
      this.#fetch(method, path, values, signal),
    );
    if (status < 300) {
      const isFile = /^(text\/csv|image\/svg|application\/x-ndjson)/.test(
        headers.get("Content-Type") ?? "",
      );
      const body = isFile ? text : JSON.parse(text || "null");
      if (method !== "GET" && body?.warning) this.onWarning?.(body.warning);
      return { body, link, status, headers };
    }
    const error = refusal(status, text);
    if (error.code === "wrong_key" && this.onSignedOut) {
      this.key = undefined; // and a refusal clears the cookie
      this.onSignedOut();
    }
    throw error;
  }

  /** @param {string} method @param {string} path @param {object | undefined} values @param {AbortSignal} signal */
  async #fetch(method, path, values, signal) {
    const response = await fetch(this.base + path, {
      method,
      body: values instanceof Blob ? values : values && JSON.stringify(values),
      headers: {
        // On AWS, only this type carries a file that is not UTF-8 intact.
        ...(values instanceof Blob && { "Content-Type": "application/octet-stream" }),
        ...(this.key && { Authorization: `Bearer ${this.key}` }),
      },
      // Under no-referrer some browsers send "Origin: null", and the cookie is then ignored.
      referrerPolicy: "same-origin",
      signal,
    });
    const [, link] = /<(.*)>/.exec(response.headers.get("Link") ?? "") ?? [];
    return {
      status: response.status,
      text: await response.text(),
      link: link ? new URL(link) : null,
      headers: response.headers,
    };
  }
}

/**
 * Reports how a request fares to the network's watcher. One that hung through an outage will never
 * be answered, so a safe one fails soon after the network is back, and can be sent again.
 * @template Reply
 * @param {boolean} isSafe
 * @param {(signal: AbortSignal) => Promise<Reply>} ask
 */
async function watched(isSafe, ask) {
  const over = new AbortController();
  const suspicion = setTimeout(check, SUSPICIOUS_MS);
  const began = performance.now();
  const giveUp = () => setTimeout(() => over.abort(), began + SUSPICIOUS_MS - performance.now());
  if (isSafe) onReturn(giveUp, over.signal);
  try {
    const reply = await ask(AbortSignal.any([over.signal, AbortSignal.timeout(PATIENCE_MS)]));
    noteAnswer();
    return reply;
  } catch {
    if (!over.signal.aborted) noteLoss();
    throw new ApiError({ message: "The server cannot be reached. Try again", status: 0 });
  } finally {
    clearTimeout(suspicion);
    over.abort();
  }
}

export const api = new Api(BASE);

/** @param {Record<string, string | number>} values */
export function queryOf(values) {
  return new URLSearchParams(Object.entries(values).map(([name, value]) => [name, `${value}`]));
}

/** @param {number} status @param {string} text */
function refusal(status, text) {
  try {
    return new ApiError({ ...JSON.parse(text), status });
  } catch {
    return new ApiError({ message: `The server answered ${status}`, status });
  }
}
