/** A roster or a word list, typed, pasted or chosen as a file, and shown as the service reads it. */

import { ApiError } from "./api.js";
import { fill, h, quoted } from "./dom.js";
import { explain } from "./messages.js";
import { counted, field, hint } from "./parts.js";

/** @typedef {{entries: string[], headers: Headers}} Preview */

const PAUSE_MS = 400;

export class ListInput {
  #shown = h("div", { class: "stack", role: "status" });
  /** @type {{text: string, entries: string[]} | undefined} */
  #read;
  #untouched = "";
  #timer = 0;
  #noun;
  #preview;

  /**
   * @param {string} label
   * @param {string} noun What one entry is called.
   * @param {(list: Blob | string[]) => Promise<Preview>} preview
   */
  constructor(label, noun, preview) {
    this.#noun = noun;
    this.#preview = preview;
    this.box = h("textarea", { rows: 6, required: true, dir: "auto" });
    const file = h("input", { type: "file", accept: ".csv,.tsv,.txt,.md" });
    this.nodes = [field(label, this.box), field("Or a CSV or text file", file), this.#shown];
    this.box.addEventListener("input", () => {
      clearTimeout(this.#timer);
      this.#timer = window.setTimeout(() => this.#showProblemOf(this.#readText()), PAUSE_MS);
    });
    file.addEventListener("change", () => {
      const [chosen] = file.files ?? [];
      const isTyped = this.box.value.trim() && this.box.value !== this.#untouched;
      if (chosen && isTyped && !confirm("Replace what you have typed with this file?"))
        file.value = "";
      else if (chosen) this.#showProblemOf(this.#readFile(chosen));
    });
  }

  /** Entries that need no reading. @param {string[]} entries @param {string} [notes] */
  set(entries, notes = "") {
    this.box.value = entries.join("\n");
    this.#untouched = this.box.value;
    this.#show(entries, notes);
  }

  /** The entries as they are shown. A guess that has not been shown yet stops the form once. */
  async entries() {
    clearTimeout(this.#timer);
    fill(
      this.#shown,
      [...this.#shown.children].filter((node) => !node.matches(".problem")),
    );
    if (this.#read?.text === this.box.value) return this.#read.entries;
    const { entries, notes } = await this.#readText();
    if (!notes) return entries;
    throw new ApiError({ message: "Check the list above, then press again", status: 400 });
  }

  async #readText() {
    const text = this.box.value;
    if (!text.trim()) {
      this.#show([], "");
      return { entries: [], notes: "" };
    }
    // The service would split a single line at its commas, but here it is one entry.
    const isOneEntry = !/[\n\t@]/.test(text.trim());
    const { entries, headers } = await this.#preview(isOneEntry ? [text] : new Blob([text]));
    const notes = noticeIn(headers);
    if (text === this.box.value) this.#show(entries, notes);
    return { entries, notes };
  }

  /** @param {File} file */
  async #readFile(file) {
    const { entries, headers } = await this.#preview(file);
    this.set(entries, noticeIn(headers));
  }

  /** @param {string[]} entries @param {string} notes */
  #show(entries, notes) {
    this.#read = { text: this.box.value, entries };
    const each = entries.map((entry) => h("li", {}, quoted(entry)));
    fill(
      this.#shown,
      entries.length > 0 && [
        hint(`${counted(entries.length, this.#noun)}:`),
        h("ul", { class: "entries" }, each),
      ],
      notes && h("p", { class: "notice" }, `Parlour ${notes}.`),
    );
  }

  /** @param {Promise<unknown>} reading */
  #showProblemOf(reading) {
    reading.catch((error) => {
      this.#read = undefined;
      fill(this.#shown, h("p", { class: "problem" }, explain(error)));
    });
  }
}

/** A header is ASCII, so the service escapes other letters. @param {Headers} headers */
function noticeIn(headers) {
  return (headers.get("Parlour-Notice") ?? "").replace(
    /\\(\\|x[\da-f]{2}|u[\da-f]{4}|U[\da-f]{8})/g,
    (_, code) => (code === "\\" ? code : String.fromCodePoint(Number.parseInt(code.slice(1), 16))),
  );
}
