/** Sends the host's changes so that a bad network neither loses one nor makes it twice. */

import { ApiError } from "../core/api.js";
import { randomKey } from "../core/arenas.js";
import { untilAnswered } from "../core/jobs.js";
import { stored } from "../core/memory.js";
import { Outbox } from "../core/outbox.js";

/** @import {Api} from "../core/api.js" */
/** @typedef {{id: string, method: string, path: string, values: object}} Change */

export const unsent = stored("host-changes", { thisTab: true });

/** The changes that are safe to repeat. Each is sent until it is answered, even after a reload. */
export class Changes {
  #outbox;
  /** @type {Map<string, {resolve: (body: any) => void, reject: (error: unknown) => void}>} */
  #waiting = new Map();

  /** @param {Api} host @param {(path: string, reply: any) => void} onSaved */
  constructor(host, onSaved) {
    const send = async (/** @type {Change} */ { id, method, path, values }) => {
      try {
        const { body } = await host.requestOnce(method, path, values);
        this.#waiting.get(id)?.resolve(body);
        onSaved(path, body);
      } catch (error) {
        const waiter = this.#waiting.get(id);
        // After a reload no form is waiting, so the outbox reports the refusal.
        if (!waiter || (error instanceof ApiError && error.isPassing)) throw error;
        waiter.reject(error);
      }
      this.#waiting.delete(id);
    };
    this.#outbox = new Outbox(send, () => {}, unsent);
  }

  /** Gives the reply's body. @param {string} method @param {string} path @param {object} values */
  save(method, path, values) {
    const id = randomKey();
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, { resolve, reject });
      this.#outbox.add({ id, method, path, values });
    });
  }

  stop() {
    this.#outbox.stop();
  }
}

/**
 * For a change that must not be made twice. If no reply comes, the server's state says whether
 * it was made.
 * @template T
 * @param {() => Promise<T>} send
 * @param {() => Promise<T | false | undefined>} findOutcome
 */
export async function sendOnce(send, findOutcome) {
  try {
    return await send();
  } catch (error) {
    const mayHaveRun = error instanceof ApiError && error.isPassing && !error.neverRan;
    const outcome = mayHaveRun && (await untilAnswered(findOutcome));
    if (outcome) return outcome;
    throw error;
  }
}
