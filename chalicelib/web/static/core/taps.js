/** The first tap on a button may put something else under the finger, which the second must not press. */

const DOUBLE_TAP_MS = 400;
const FINGER_PX = 30;
const MEANT_TO_REPEAT = "[role=gridcell], [data-repeats]";

export function ignoreSecondTaps() {
  /** @type {MouseEvent | null} The last click, if it pressed a button. */
  let first = null;
  let isTouch = false;

  /** A mouse counts its own clicks, but not every phone does. @param {MouseEvent} click @param {MouseEvent} earlier */
  function isSecond(click, earlier) {
    return isTouch && click.detail > 0 ? isClose(click, earlier) : click.detail > 1;
  }

  /** @param {MouseEvent} click */
  function judge(click) {
    if (first && isSecond(click, first)) {
      click.preventDefault();
      click.stopPropagation();
    } else if (click.detail > 0) {
      const pressed = /** @type {Element} */ (click.target).closest("button");
      first = pressed && !pressed.matches(MEANT_TO_REPEAT) ? click : null;
    }
  }

  /** A board that follows the pointer acts before there is a click. @param {PointerEvent} press */
  function notePointer(press) {
    isTouch = press.pointerType !== "mouse";
    if (first && isClose(press, first)) press.stopPropagation();
  }

  addEventListener("pointerdown", notePointer, true);
  addEventListener("click", judge, true);
}

/** In time and in place. @param {MouseEvent} event @param {MouseEvent} earlier */
function isClose(event, earlier) {
  const distance = Math.hypot(event.screenX - earlier.screenX, event.screenY - earlier.screenY);
  return event.timeStamp - earlier.timeStamp < DOUBLE_TAP_MS && distance < FINGER_PX;
}
