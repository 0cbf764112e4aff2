/**
 * Stands inline in every page, because a busy server may refuse any other request. It asks again
 * for a stylesheet, script or picture that fails, and starts the script once the styles are in.
 */

const MOST_RETRIES = 5;
const FIRST_WAIT_MS = 400;

const { script: SCRIPT = "" } = document.currentScript?.dataset ?? {};
const isParsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

/** @type {WeakMap<Element, number>} */
const failures = new WeakMap();

// Under Trusted Types, a script's address must come from a policy. This one gives only the page's.
const policy = /** @type {any} */ (window).trustedTypes?.createPolicy("loader", {
  createScriptURL: () => SCRIPT,
});

/** An element runs its script only once, so each try needs a new one. */
function newScript() {
  const script = document.createElement("script");
  script.src = policy?.createScriptURL("") ?? SCRIPT;
  return script;
}

/** @param {Element} failed @param {number} count How often it has failed. */
function retry(failed, count) {
  if (!failed.isConnected) return;
  if (failed instanceof HTMLImageElement) {
    failures.set(failed, count);
    failed.setAttribute("src", failed.src);
    return;
  }
  const next = failed instanceof HTMLScriptElement ? newScript() : failed.cloneNode();
  failures.set(/** @type {Element} */ (next), count);
  failed.replaceWith(next);
}

/** @param {Element} failed */
async function giveUp(failed) {
  await isParsed;
  if (!(failed instanceof HTMLImageElement)) document.querySelector(".loading")?.remove();
  const notice = /** @type {HTMLElement} */ (document.getElementById("not-loaded"));
  const button = /** @type {HTMLElement} */ (notice.querySelector("button"));
  button.onclick = () => location.reload();
  notice.hidden = false;
}

/** These events do not bubble, so they are caught on their way down. @param {Event} event */
function onError({ target }) {
  if (!(target instanceof Element)) return;
  const count = failures.get(target) ?? 0;
  if (count === MOST_RETRIES) giveUp(target);
  else setTimeout(retry, FIRST_WAIT_MS * 2 ** count * (0.5 + Math.random()), target, count + 1);
}

/** Pages measure what they draw, so the script waits for the styles. @param {Event} event */
async function onLoad({ target }) {
  if (!(target instanceof Element && target.id === "styles")) return;
  await isParsed;
  document.head.append(newScript());
}

document.addEventListener("error", onError, true);
document.addEventListener("load", onLoad, true);

export {};
