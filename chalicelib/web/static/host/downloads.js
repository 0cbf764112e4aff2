/** Files for the host to save. */

import { BASE, queryOf } from "../core/api.js";
import { h, saveFile } from "../core/dom.js";

/** The byte order mark tells Excel that it is UTF-8. @param {string} text @param {string} name */
export function saveCsv(text, name) {
  saveFile(new Blob(["\ufeff", text], { type: "text/csv" }), name);
}

/** For a file that needs no key. @param {string} label @param {string} path @param {Record<string, string>} [query] */
export function csvLink(label, path, query) {
  const href = `${BASE}${path}?${queryOf({ ...query, format: "csv" })}`;
  return h("a", { class: "button", href, download: true, "data-key": label }, label);
}
