/** What a game's creator, or the host, can do to it. */

import { h, redraw } from "../core/dom.js";
import { toast } from "../core/messages.js";
import {
  button,
  card,
  field,
  form,
  hint,
  input,
  row,
  select,
  submit,
  tick,
} from "../core/parts.js";
import { wordsInput } from "./words.js";

/** @import {Api} from "../core/api.js" */
/** @import {Followed} from "./game.js" */

/** @param {Api} editor @param {Followed} followed */
export function tools(editor, followed) {
  const [stages, edits] = [h("div", { class: "row" }), h("div", { class: "stack" })];

  /** @param {string} method @param {string} path @param {object} [values] */
  async function change(method, path, values) {
    await editor.send(method, followed.url + path, values);
    await followed.live.refresh();
  }

  function stageButtons() {
    const { status } = followed.game;
    const next = () =>
      (status === "ended" || confirm("Give everyone a fresh card?")) && change("POST", "/deal");
    // End takes the place of Start, under the second half of a double click.
    const end = () => confirm("End this round? No more can be marked.") && change("POST", "/end");
    return [
      status === "open" &&
        button("Start", () => change("POST", "/start"), { class: "primary", "data-key": "stage" }),
      status !== "ended" &&
        button("End", end, {
          "data-key": status === "started" && "stage",
        }),
      button("Next round", next, {
        class: status === "ended" && "primary",
        "data-key": status === "ended" && "stage",
      }),
    ];
  }

  function typoForm() {
    const words = select(Object.fromEntries(followed.game.words.map((word) => [word, word])), "", {
      name: "old",
    });
    /** @param {Record<string, string>} values */
    const mend = async ({ old, mended }) => {
      await change("PUT", "", { rename: { [old]: mended } });
      toast("Mended on every card. Marks are kept.");
    };
    return h(
      "details",
      {},
      h("summary", { "data-key": "typo" }, "Mend a typo"),
      form(
        mend,
        field("Word", words),
        input("Should read", { name: "mended" }),
        row(submit("Mend")),
      ),
    );
  }

  function wordsForm() {
    const words = wordsInput(editor);
    words.set(followed.game.words);
    const replace = form(
      async (values) => change("PUT", "", { ...values, words: await words.entries() }),
      words.nodes,
      tick("Carry marks over", "keepMarks", true),
      row(submit("Deal new cards")),
    );
    return h("details", {}, h("summary", { "data-key": "words" }, "Change the words"), replace);
  }

  return {
    node: card("Run the game", stages, edits),
    draw() {
      const { status, words, warning } = followed.game;
      redraw(stages, status, stageButtons);
      redraw(edits, [status, words], () => [
        status === "open" && hint("Cards can be marked already. Starting locks the word list."),
        warning && h("p", { class: "notice" }, `The list is short: ${warning}.`),
        status !== "ended" && typoForm(),
        status === "open" && wordsForm(),
      ]);
    },
    /** @param {string} bingoID @param {boolean} verified */
    verify: (bingoID, verified) => change("PUT", `/bingos/${bingoID}`, { verified }),
  };
}
