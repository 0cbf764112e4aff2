/** The reader, with what each of their waiting seats is waiting for. */

import { api } from "../core/api.js";

/** @import {Me, WaitingSeat} from "../core/wire.js" */

/** @returns {Promise<Me & {waiting: WaitingSeat[]}>} */
export function fetchMe() {
  return api.get("/me");
}
