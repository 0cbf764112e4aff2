/** Carries a player and their game to another device. */

import { api, BASE } from "./api.js";
import { fill, h } from "./dom.js";
import { copyable, hint, loopbackHint, qrCode } from "./parts.js";

/** @import {About} from "./wire.js" */

/** @param {About} about @param {string} page A path and query within this arena. */
export function otherDevice(about, page) {
  const contents = h("div", { class: "stack" });
  // The link is a secret, so it is drawn only when asked for.
  const draw = () => {
    const { arena, you } = about;
    const isPersonal = !!arena && you?.role === "player";
    const path = you && !arena ? `${page}#${new URLSearchParams({ as: you.name })}` : page;
    fill(
      contents,
      copyable("Your own link", (isPersonal ? you.baseURL : location.origin + BASE) + path),
      qrCode(path, isPersonal),
      hint(
        arena && !isPersonal
          ? "Open the host’s link on that device first."
          : "Whoever opens it plays as you, so keep it to yourself.",
      ),
      loopbackHint(),
    );
  };
  return h(
    "details",
    { class: "other-device screen-only", ontoggle: ({ target }) => target.open && draw() },
    h("summary", {}, "Open on another device"),
    contents,
  );
}

/** Takes a value out of the address's fragment, so that the address can be passed on. @param {string} name */
export function takeFromLink(name) {
  const values = new URLSearchParams(location.hash.slice(1));
  if (values.has(name)) history.replaceState(null, "", location.pathname + location.search);
  return values.get(name);
}

/** In the public arena a name is all that a player has, so their link carries that. */
export async function followPublicLink() {
  const username = takeFromLink("as");
  if (username) await api.request("POST", "/api/login", { username }, { isSafe: true });
}
