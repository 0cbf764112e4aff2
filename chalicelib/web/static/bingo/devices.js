/** Takes a game to another device. The host's link carries the controls as well as the card. */

import { Api, ApiError, BASE } from "../core/api.js";
import { hostApi, rememberHosting } from "../core/arenas.js";
import { otherDevice, takeFromLink } from "../core/devices.js";
import { fill, h } from "../core/dom.js";
import { explain, toast } from "../core/messages.js";
import { copyable, hint, loading, loopbackHint } from "../core/parts.js";

/** @import {About} from "../core/wire.js" */

/** @param {About} about @param {string} gameID */
export function wayToOtherDevice(about, gameID) {
  const host = hostApi();
  if (!host) return about.you && otherDevice(about, `/play/bingo?game=${gameID}`);
  const contents = h("div", { class: "stack" });
  const draw = async () => {
    fill(contents, loading());
    try {
      const { link, qr } = await host.get(`/api/games/${gameID}/host-link`);
      fill(
        contents,
        copyable("Your own link", link),
        h("img", { class: "qr", src: qr, alt: "QR code of the link" }),
        hint("Whoever opens it is this arena’s host, so keep it off a shared screen."),
        loopbackHint(),
      );
    } catch (error) {
      fill(contents, h("p", { class: "problem" }, explain(error)));
    }
  };
  return h(
    "details",
    { class: "other-device", ontoggle: ({ target }) => target.open && draw() },
    h("summary", {}, "Open on another device"),
    contents,
  );
}

/** @param {About} about */
export async function followHostLink({ arena }) {
  const key = takeFromLink("host");
  if (!key || !arena) return;
  try {
    const { role } = await new Api(BASE, encodeURIComponent(key)).get("/me");
    if (role === "host")
      rememberHosting(BASE, { base: BASE, name: arena.name, key, expires: arena.expires });
  } catch (error) {
    const isOld = error instanceof ApiError && error.code === "wrong_key";
    toast(isOld ? "The host’s key in that link no longer works." : explain(error));
  }
}
