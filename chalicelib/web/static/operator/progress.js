/** Shows each job while it runs, and why if it fails. */

import { fill, h, quoted } from "../core/dom.js";
import { explain, toast } from "../core/messages.js";
import { button, counted } from "../core/parts.js";

/** @import {OnProgress} from "../core/jobs.js" */

export const jobsPlace = h("div", { class: "jobs stack", role: "status" });

let running = 0;
// A job goes on only while this page calls it.
addEventListener("beforeunload", (event) => running && event.preventDefault());

/**
 * @param {[doing: string, done: string]} verbs
 * @param {string} name What the job acts on.
 * @param {(onProgress: OnProgress) => Promise<unknown>} work It must be safe to repeat.
 */
export async function follow(verbs, name, work) {
  const [doing, done] = verbs;
  const count = h("span");
  const line = h("div", { class: "notice" }, `${doing} `, quoted(name), "… ", count);
  jobsPlace.append(line);
  running++;
  try {
    await work((records) =>
      fill(count, records ? `${counted(records, "record")} so far.` : "Keep this page open."),
    );
    line.remove();
    toast(`${done} `, quoted(name), ".");
  } catch (error) {
    const again = () => {
      line.remove();
      return follow(verbs, name, work);
    };
    fill(
      line,
      h("p", {}, `${doing} `, quoted(name), ` stopped. ${explain(error)}`),
      h(
        "div",
        { class: "row" },
        button("Try again", again, { class: "compact" }),
        button("Dismiss", () => line.remove(), { class: "compact" }),
      ),
    );
  } finally {
    running--;
  }
}
