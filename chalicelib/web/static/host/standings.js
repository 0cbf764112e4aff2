/** The host's card for the practice standings, and the latest matches behind them. */

import { h, redraw } from "../core/dom.js";
import { button, card, field, hint, select } from "../core/parts.js";
import { standingsTable } from "../fleet/tables.js";
import { csvLink } from "./downloads.js";
import { gameList } from "./games.js";
import { GAMES } from "./words.js";

/** @import {Api} from "../core/api.js" */
/** @import {Standing, Tournament} from "../core/wire.js" */
/** @import {Game} from "./games.js" */

/** @param {Api} host @param {() => Promise<unknown>} refresh */
export function standingsCard(host, refresh) {
  const [rows, actions] = [h("div"), h("div", { class: "row" })];
  const game = select(GAMES, "battleship", { onchange: refresh });
  const matches = gameList("Latest matches", host, refresh);
  const reset = async () =>
    confirm("Set these standings back to nothing?") &&
    host.send("DELETE", "/standings", { game: game.value }).then(refresh);

  async function fetchMatches() {
    /** @type {Game[]} */
    const latest = await host.get("/matches", { game: game.value });
    return latest.filter(({ players }) => players.length === 2);
  }

  return {
    node: card(
      "Practice standings",
      hint("Every game between two players counts here, so whoever plays most can lead."),
      field("Standings of", game),
      rows,
      actions,
      matches.node,
    ),
    /** @param {Tournament | null} latest */
    async load(latest) {
      /** @type {Standing[]} */
      const standings = await host.getAll("/standings", { game: game.value });
      redraw(rows, standings, () => standingsTable(standings));
      redraw(
        actions,
        [game.value, !standings.length],
        () =>
          standings.length > 0 && [
            csvLink("Download CSV", "/standings", { game: game.value }),
            button("Reset", reset, { class: "danger" }),
          ],
      );
      await matches.load(
        fetchMatches,
        ({ tournament }) => !tournament || (tournament === latest?.number && !latest.closed),
      );
    },
  };
}
