/** Watches whether the server can be reached, and tells the whole page at once when it can again. */

import { RECONNECTING, reportTrouble } from "./banner.js";

const HEALTH = `${document.body.dataset.root ?? ""}/health`;
// Checks that fail never reach the server, so frequent ones cost nothing.
const CHECK_EVERY_MS = 1000;
const CHECK_PATIENCE_MS = 3000;

const events = new EventTarget();
let isChecking = false;
let wasLost = false;

addEventListener("offline", noteLoss);
addEventListener("online", announceReturn);

/** @param {() => void} listener @param {AbortSignal} signal Ends the listening. */
export function onReturn(listener, signal) {
  events.addEventListener("return", listener, { signal });
}

/** Waits before another try, but no longer than the network is away. @param {number} failures @param {number} longestMs */
export function backOff(failures, longestMs) {
  const waiting = new AbortController();
  const ms = Math.min(500 * 2 ** failures, longestMs) * (0.5 + Math.random());
  return new Promise((resolve) => {
    setTimeout(resolve, ms);
    onReturn(() => resolve(undefined), waiting.signal);
  }).finally(() => waiting.abort());
}

export function noteAnswer() {
  reportTrouble(events, null);
}

/** A request got no answer, or a socket has fallen silent. */
export function noteLoss() {
  wasLost = true;
  reportTrouble(events, RECONNECTING);
  check();
}

/** Asks the server until it answers. */
export async function check() {
  if (isChecking) return;
  isChecking = true;
  do await new Promise((resolve) => setTimeout(resolve, CHECK_EVERY_MS));
  while (!(await isReachable()));
  isChecking = false;
  noteAnswer();
  if (wasLost) announceReturn();
}

/** Any status will do, as this is about the way to the server. */
async function isReachable() {
  try {
    await (await fetch(HEALTH, { signal: AbortSignal.timeout(CHECK_PATIENCE_MS) })).text();
    return true;
  } catch {
    noteLoss();
    return false;
  }
}

function announceReturn() {
  wasLost = false;
  events.dispatchEvent(new Event("return"));
}
