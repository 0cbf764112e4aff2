/** The arenas that this browser hosts. */

import { Api, BASE, ROOT } from "./api.js";
import { stored } from "./memory.js";
import { input } from "./parts.js";

/** @import {About} from "./wire.js" */
/** @typedef {{base: string, name: string, key: string, expires: string}} Hosting */

const memory = stored("hosting", { base: ROOT });

/** @returns {Hosting[]} Newest first. */
export function hostedArenas() {
  return (memory.get() ?? []).filter(
    (/** @type {Hosting} */ { expires }) => new Date(expires) > new Date(),
  );
}

/** @param {string} base @param {Hosting | null} hosting */
export function rememberHosting(base, hosting) {
  const others = hostedArenas().filter((known) => known.base !== base);
  return memory.set(hosting ? [hosting, ...others] : others);
}

/** This arena's API with the host's key, if this browser has it. */
export function hostApi() {
  // The remembered end does not count here, as the arena may have been extended from elsewhere.
  const hosting = memory.get()?.find((/** @type {Hosting} */ { base }) => base === BASE);
  return hosting ? new Api(BASE, hosting.key) : null;
}

/**
 * The new arena's API, with the host's key unless the setting `host` is false.
 * @param {Record<string, unknown>} settings @param {string} [operatorKey]
 */
export async function createArena(settings, operatorKey) {
  const {
    id,
    name,
    host_key: key,
    expires,
  } = await new Api(ROOT, operatorKey?.trim()).send("POST", "/arenas", settings);
  const base = `${ROOT}/arenas/${id}`;
  if (key) rememberHosting(base, { base, name, key, expires });
  return new Api(base, key);
}

/** The field `operatorKey`, where creating an arena needs it. @param {About} about */
export function operatorKeyField(about) {
  const label = "Operator’s key (the operator has switched off open creation of arenas)";
  return (
    about.arena_creation === "admin" &&
    input(label, { name: "operatorKey", type: "password", required: false })
  );
}
