/** A list that is read a page at a time, and the controls that its entries share. */

import { queryOf } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { explain } from "../core/messages.js";
import { button, empty, form, hint, input, loading, row, submit } from "../core/parts.js";

/** @import {Api} from "../core/api.js" */
/** @import {Child} from "../core/dom.js" */

const PAGE = 20;

/**
 * @param {Api} api
 * @param {string} path
 * @param {Record<string, string>} query
 * @param {(entry: any) => HTMLElement} draw
 */
export function pagedList(api, path, query, draw) {
  const node = h("div", { class: "stack" }, loading());
  let latest = 0;

  /** @param {HTMLElement[]} earlier @param {string} cursor */
  async function load(earlier, cursor) {
    const turn = ++latest;
    try {
      const target = `${path}?${queryOf({ ...query, limit: PAGE, cursor })}`;
      const { body, link } = await api.request("GET", target);
      if (turn !== latest) return;
      const items = [...earlier, ...body.map(draw)];
      const more = () => load(items, link?.searchParams.get("cursor") ?? "");
      fill(
        node,
        items.length ? h("ul", { class: "plain listed" }, items) : !link && empty("None."),
        link && row(button("Show more", more, { class: "compact", "data-key": "more" })),
      );
    } catch (error) {
      if (turn !== latest) return;
      fill(node, h("p", { class: "problem" }, explain(error)), row(button("Try again", reload)));
    }
  }

  function reload() {
    return load([], "");
  }

  reload();
  return { node, reload };
}

/** @param {Child | Child[]} title @param {string} detail @param {Child[]} controls */
export function entry(title, detail, ...controls) {
  const about = h("div", {}, h("strong", {}, title), hint(detail));
  return h("li", {}, about, controls.length > 0 && row(...controls));
}

/** @param {string} verb @param {string} name @param {() => unknown} action */
export function entryButton(verb, name, action, { isDestructive = false } = {}) {
  return button(verb, action, {
    class: isDestructive ? "compact danger" : "compact",
    "aria-label": `${verb} ${name}`,
  });
}

/** For what the list does not show. @param {string} label @param {string} verb @param {(name: string) => unknown} action */
export function byName(label, verb, action) {
  return form(
    ({ name }) => action(name.trim()),
    row(input(label, { name: "name", pattern: ".*\\S.*" }), submit(verb, { class: "danger" })),
  );
}
