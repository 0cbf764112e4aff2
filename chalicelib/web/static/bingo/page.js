/** /play/bingo. */

import { ApiError, api, BASE } from "../core/api.js";
import { hostApi } from "../core/arenas.js";
import { fill, h, quoted, redraw } from "../core/dom.js";
import { fromAddress } from "../core/memory.js";
import { explain, toast } from "../core/messages.js";
import { joinForm, panel, show, startGame } from "../core/page.js";
import { button, card, empty, hint, invitation, loading, row } from "../core/parts.js";
import { bingoCard } from "./card.js";
import { Followed, lineOf, scoreTable, wordsOf } from "./game.js";
import { lobby } from "./lobby.js";
import { tools } from "./tools.js";

/** @import {About} from "../core/wire.js" */
/** @import {Bingo, Game} from "./game.js" */

const STATUSES = { open: "Open", started: "Started", ended: "Ended" };

startGame("Bingo", async (about) => {
  const id = fromAddress("game");
  return id ? play(about, await api.get(`/api/games/${encodeURIComponent(id)}`)) : lobby(about);
});

function showDeleted() {
  show(
    panel(
      "Bingo",
      h("p", { role: "alert" }, "This game has been deleted."),
      row(h("a", { class: "button", href: `${BASE}/play/bingo` }, "Other games")),
    ),
  );
}

/** @param {About} about @param {Game} first */
function play(about, first) {
  const [title, status] = [h("h1"), h("span", { class: "badge screen-only", role: "status" })];
  const [seat, scores, bingos] = [h("div", { class: "stack" }), h("div"), h("div")];
  const followed = new Followed(
    first,
    draw,
    (bingo) => toast("Bingo! ", quoted(bingo.name), ` has ${lineOf(bingo)}.`),
    showDeleted,
  );
  const editor = hostApi() ?? (first.canEdit ? api : null);
  const controls = editor && tools(editor, followed);
  /** @type {ReturnType<typeof bingoCard> | undefined} */
  let mine;
  let cardVersion = -1;

  function draw() {
    const { game } = followed;
    redraw(title, game.name, () => quoted(game.name));
    redraw(status, [game.deal, game.status], () => `Round ${game.deal} · ${STATUSES[game.status]}`);
    redraw(scores, [followed.scores, about.you], () =>
      scoreTable(followed.scores, about.you?.name),
    );
    redraw(bingos, followed.bingos, () =>
      followed.bingos.length
        ? h("ol", { class: "plain" }, followed.bingos.map(announced))
        : empty("None yet."),
    );
    controls?.draw();
    mine?.setRules(game);
    if (about.you && cardVersion !== game.version) fetchCard();
  }

  /** Joining gives the same card every time, with mended words, until a new deal. */
  async function fetchCard() {
    const join = async () =>
      (await api.request("PUT", `${followed.url}/players`, undefined, { isSafe: true })).body;
    cardVersion = followed.game.version;
    try {
      if (mine) return await mine.replace(join);
      if (
        followed.game.status === "ended" &&
        !followed.scores.some(({ name }) => name === about.you?.name)
      ) {
        return fill(
          seat,
          card("This round has ended", hint("You will get a card if another begins.")),
        );
      }
      const dealt = await join();
      mine ??= bingoCard(dealt, recover);
      mine.setRules(followed.game);
      const { diagonals } = followed.game;
      const rule = hint(
        `A row, a column${diagonals ? ", a diagonal" : ""} or the four corners is a bingo.`,
      );
      fill(
        seat,
        mine.node,
        h(
          "div",
          { class: "spread screen-only" },
          rule,
          button("Print card", () => print(), { class: "compact" }),
        ),
      );
    } catch (error) {
      if (error instanceof ApiError && error.isPassing) cardVersion = -1;
      if (!mine)
        fill(
          seat,
          card(
            "No card",
            h("p", { class: "problem" }, explain(error)),
            row(button("Try again", fetchCard)),
          ),
        );
    }
  }

  function recover() {
    cardVersion = -1;
    followed.live.refresh();
  }

  /** @param {Bingo} bingo */
  function announced(bingo) {
    const { bingoID, verified } = bingo;
    const mark = verified ? "✓ Verified" : "Verify";
    const check = controls
      ? button(mark, () => controls.verify(bingoID, !verified), {
          class: "compact",
          "aria-pressed": `${verified}`,
          "data-key": bingoID,
        })
      : verified && h("span", { class: "badge" }, mark);
    const words = wordsOf(bingo);
    return h(
      "li",
      {},
      h(
        "div",
        { class: "spread" },
        h("span", {}, h("strong", {}, quoted(bingo.name)), `, ${lineOf(bingo)}`),
        check,
      ),
      hint(words),
    );
  }

  fill(seat, about.you ? loading("Dealing…") : card("Get your card", joinForm(about, draw)));
  const page = `/play/bingo?game=${first.gameID}`;
  const projector = h(
    "a",
    { href: `${BASE}/projector?show=bingo&game=${first.gameID}` },
    "Show it on a projector",
  );
  const sharing = h(
    "details",
    { class: "card", open: !!editor },
    h("summary", {}, "Invite others"),
    h("div", { class: "stack" }, invitation("Link to this game", page), projector),
  );
  const results = [card("Bingos", bingos), card("Scores", scores)];
  show(
    h("div", { class: "spread" }, title, status),
    h(
      "div",
      { class: "with-side" },
      h("div", { class: "stack" }, seat, editor && h("div", { class: "screen-only" }, sharing)),
      h("div", { class: "stack screen-only" }, controls?.node, results, !editor && sharing),
    ),
  );
  draw();
}
