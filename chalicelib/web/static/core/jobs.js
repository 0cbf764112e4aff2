/** Work that takes many requests: the jobs that answer 202, and an export's pages. */

import { ApiError, sleep } from "./api.js";
import { saveFile } from "./dom.js";
import { backOff } from "./network.js";

/** @import {Api} from "./api.js" */
/** @typedef {(records: number) => void} OnProgress Hears how many records are done so far. */

// Together these wait for about a minute, which is enough for a server to restart.
const MOST_FAILURES = 14;
const LONGEST_PAUSE_MS = 5000;

/**
 * Repeats a request until it no longer answers 202, and gives the last reply's body. That is null
 * if a deletion finds nothing left, because the reply that said it was done was lost.
 * @param {Api} api
 * @param {string} method
 * @param {string} path
 * @param {object} [values]
 * @param {OnProgress} [onProgress]
 */
export async function runJob(api, method, path, values, onProgress) {
  let mayHaveBegun = false;
  const send = async () => {
    try {
      return await api.requestOnce(method, path, values);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (mayHaveBegun && method === "DELETE" && error.status === 404) return null;
      mayHaveBegun ||= !error.neverRan;
      throw error;
    }
  };
  for (;;) {
    const reply = await untilAnswered(send);
    if (reply?.status !== 202) return reply?.body ?? null;
    mayHaveBegun = true;
    onProgress?.(Number(reply.headers.get("Parlour-Progress")));
    await sleep(1000 * Number(reply.headers.get("Retry-After")));
  }
}

/**
 * Saves nothing unless every page came, so a saved file is always whole.
 * @param {Api} api
 * @param {string} filename
 * @param {OnProgress} [onProgress]
 */
export async function downloadExport(api, filename, onProgress) {
  const pages = [];
  let records = 0;
  for (let query = ""; ; ) {
    const { body, link } = await untilAnswered(() => api.requestOnce("GET", `/export${query}`));
    pages.push(new Blob([body]));
    records += `\n${body}`.split('\n{"type":"record"').length - 1;
    onProgress?.(records);
    if (!link) break;
    query = link.search;
  }
  saveFile(new Blob(pages, { type: "application/x-ndjson" }), filename);
  return records;
}

/** @template T @param {() => Promise<T>} send It must be safe to repeat. */
export async function untilAnswered(send) {
  for (let failures = 0; ; failures++) {
    try {
      return await send();
    } catch (error) {
      if (!(error instanceof ApiError && error.isPassing) || failures === MOST_FAILURES)
        throw error;
    }
    await backOff(failures, LONGEST_PAUSE_MS);
  }
}
