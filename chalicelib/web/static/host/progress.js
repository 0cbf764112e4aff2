/** Shows how far a long job has got. */

import { fill, h } from "../core/dom.js";
import { counted } from "../core/parts.js";

/** @import {Child} from "../core/dom.js" */
/** @import {OnProgress} from "../core/jobs.js" */

export class Progress {
  node = h("div", { class: "stack job", role: "status" });

  /**
   * The server gives a count and no total, so the bar shows only that work goes on.
   * @template T
   * @param {string} doing
   * @param {(onProgress: OnProgress) => Promise<T>} job
   */
  async during(doing, job) {
    // A screen reader would otherwise read out every count.
    const count = h("span", { "aria-live": "off" });
    const words = h("p", {}, `${doing}… Keep this page open. `, count);
    fill(this.node, h("progress", { "aria-label": doing }), words);
    try {
      return await job((records) => {
        if (records) fill(count, `${counted(records, "record")} so far.`);
      });
    } finally {
      fill(this.node);
    }
  }

  /** @param {Child[]} words */
  say(...words) {
    fill(this.node, h("p", { class: "notice" }, words));
  }
}
