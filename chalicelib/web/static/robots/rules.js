/** The rules, for the lobby and for anyone who comes by a room's link. */

import { h } from "../core/dom.js";
import { card, hint } from "../core/parts.js";

export function rules() {
  return card(
    "How to play",
    h(
      "p",
      {},
      "A robot slides until a wall or another robot stops it. Bring the robot of the star’s colour " +
        "to rest on the star. You may move the others to block it, and every move counts. " +
        "The fewest moves win the round, and a tie goes to whoever was first.",
    ),
    hint(
      "Swipe a robot, or tap next to it. With a keyboard, R, Y, G and B choose a robot, " +
        "the arrows slide it, U undoes and Esc resets.",
    ),
  );
}
