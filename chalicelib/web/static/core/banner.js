/** The line at the top of every page that says when what is shown cannot be trusted. */

import { fill, set, shellPart } from "./dom.js";

export const RECONNECTING = "Reconnecting…";

/** @type {Map<unknown, string>} */
const troubles = new Map();

/** Shows `text` until the same source reports null. @param {unknown} source @param {string | null} text */
export function reportTrouble(source, text) {
  if (text) troubles.set(source, text);
  else troubles.delete(source);
  const texts = new Set(troubles.values());
  const line = [...texts].join(" ");
  if (shellPart("connection").textContent !== line) fill(shellPart("connection"), line);
  set(document.body, { "data-out-of-step": texts.has(RECONNECTING) });
}
