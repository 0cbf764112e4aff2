/** Long addresses on a narrow screen. */

import { h } from "../core/dom.js";

/** Lets the lines of an address end at its slashes, and not within a word. @param {string} address */
export function breakable(address) {
  return address.split(/(?=\/)/).flatMap((part, at) => [at > 0 && h("wbr"), part]);
}
