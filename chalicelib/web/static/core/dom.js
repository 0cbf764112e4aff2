/** Builds elements. Strings only ever become text nodes, so users' text stays text. */

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {(Child | Child[])[]} Children */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Children} children
 */
export function h(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/**
 * A function listens to the event after "on", "--name" is a CSS variable, and false removes.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (value === undefined || value === false) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/**
 * A focus inside passes to the control with the same `data-key`, or else stays in this place.
 * @template {Element} E
 * @param {E} element
 * @param {Children} children
 */
export function fill(element, ...children) {
  const present = children.flat().filter((child) => child || child === 0);
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : `${child}`)));
  if (!focused || focused === document.activeElement) return element;
  const key = focused.getAttribute("data-key");
  const heir = key ? element.querySelector(`[data-key="${CSS.escape(key)}"]`) : null;
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
  else restFocus(element);
  return element;
}

/** On a place and not a control, so that a key pressed twice does nothing. @param {Element | null} place */
export function restFocus(place) {
  if (!(place instanceof HTMLElement)) return;
  set(place, { tabindex: -1, "data-rest": true }).focus({ preventScroll: true });
  if (place !== document.activeElement || !place.hasChildNodes()) restFocus(place.parentElement);
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Rebuilds only when `data` has changed, so that a poll neither steals the focus nor makes a
 * screen reader repeat itself.
 * @param {Element} element
 * @param {unknown} data
 * @param {() => Child | Child[]} build
 */
export function redraw(element, data, build) {
  const snapshot = JSON.stringify(data) ?? "";
  if (drawnFrom.get(element) === snapshot) return;
  drawnFrom.set(element, snapshot);
  fill(element, build());
}

/** Users' text, kept from reordering what is around it. @param {string} text */
export function quoted(text) {
  return h("bdi", {}, text);
}

/** @param {string} id One of the shell's own. */
export function shellPart(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Blob} contents @param {string} name */
export function saveFile(contents, name) {
  h("a", { href: URL.createObjectURL(contents), download: name }).click();
}
