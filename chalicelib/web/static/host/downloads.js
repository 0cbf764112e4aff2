/** Files for the host to save, and requests whose reply is more than its JSON. */

import { ApiError } from "../core/api.js";
import { h } from "../core/dom.js";

/** @import {Api} from "../core/api.js" */

/** The whole response to a request with the host's key, which a link could not carry. @param {Api} host @param {string} method @param {string} path */
export async function respond(host, method, path) {
  const headers = { Authorization: `Bearer ${host.key}` };
  const response = await fetch(host.base + path, { method, headers }).catch(() => null);
  if (response?.ok) return response;
  const refusal = await response?.json().catch(() => null);
  const message = refusal?.message ?? "The server did not answer. Try again";
  throw new ApiError({ message, status: response?.status ?? 0 });
}

/** @param {Blob} contents @param {string} name */
export function saveFile(contents, name) {
  h("a", { href: URL.createObjectURL(contents), download: name }).click();
}
