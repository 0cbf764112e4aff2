/** The host's own key: taking it to another device, replacing it, and signing out. */

import { api, BASE } from "../core/api.js";
import { fill, h, redraw } from "../core/dom.js";
import { button, card, copyable, hint, loopbackHint, row } from "../core/parts.js";
import { Progress } from "./progress.js";

/** @import {HostApi} from "../core/arenas.js" */
/** @import {About} from "../core/wire.js" */

/** @param {About} about @param {HostApi} host @param {boolean} isOwnKey False for the operator's. @param {() => void} leave */
export function accessCard(about, host, isOwnKey, leave) {
  const [link, code, progress] = [h("div"), h("div"), new Progress()];
  const otherDevice = h(
    "details",
    { ontoggle: draw },
    h("summary", {}, "Open on another device"),
    h(
      "div",
      { class: "stack" },
      hint("Whoever sees this link or code can host the arena. Keep it off the projector."),
      link,
      code,
      loopbackHint(),
    ),
  );

  /** Every poll calls this, so a code that did not load is asked for again. */
  async function draw() {
    const { key } = host;
    redraw(link, key, () => {
      fill(code);
      return copyable("Host link", `${location.origin}${BASE}/host#${key}`);
    });
    if (!otherDevice.open || code.hasChildNodes()) return;
    const picture = await qrOf(host);
    if (key === host.key) fill(code, picture);
  }

  async function replace() {
    const effect =
      "The old host link stops working, and every other device is signed out. Players keep their keys.";
    if (!confirm(`Replace the host’s key? ${effect}`)) return;
    await progress.during("Replacing the key", () => host.replaceKey());
    otherDevice.open = true;
    draw();
    progress.say("The key has been replaced. Save the new host link.");
  }

  async function signOut() {
    const effect =
      "This browser forgets the host’s key and the players’ links. You will need the host link to come back, so save it first.";
    if (isOwnKey && !confirm(`Sign out? ${effect}`)) return;
    // The cookie may hold the host's key too. A player's is left alone.
    const { you } = await api.requestOnce("GET", "/about").then(
      ({ body }) => body,
      () => about,
    );
    if (you && you.role !== "player")
      await api.request("POST", "/api/logout", {}, { isSafe: true });
    leave();
  }

  return {
    draw,
    signOut: button("Sign out", signOut, { class: "compact" }),
    node:
      isOwnKey &&
      card(
        "Your key",
        hint("This browser remembers it. Save the host link too: the server cannot show it."),
        otherDevice,
        progress.node,
        row(button("Replace the host’s key", replace, { class: "danger" })),
      ),
  };
}

/** A picture's own request cannot carry the key in a header, and an address would be logged. @param {HostApi} host */
async function qrOf(host) {
  try {
    const response = await fetch(`${BASE}/qr.svg?page=/host&personal=true`, {
      headers: { Authorization: `Bearer ${host.key}` },
    });
    if (!response.ok) return null;
    const src = `data:image/svg+xml,${encodeURIComponent(await response.text())}`;
    return h("img", { class: "qr", src, alt: "QR code of the host link" });
  } catch {
    return null;
  }
}
