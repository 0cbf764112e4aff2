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
    if (!isTouch || click.detail === 0) return click.detail > 1;
    const distance = Math.hypot(click.screenX - earlier.screenX, click.screenY - earlier.screenY);
    return click.timeStamp - earlier.timeStamp < DOUBLE_TAP_MS && distance < FINGER_PX;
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

  /** @param {PointerEvent} event */
  function notePointer({ pointerType }) {
    isTouch = pointerType !== "mouse";
  }

  addEventListener("pointerdown", notePointer, true);
  addEventListener("click", judge, true);
}
