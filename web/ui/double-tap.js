// The second tap of a double tap would land on whatever the first has put in its place, which the
// player has not seen. After a control marked `data-once`, such a tap is dropped.

const WITHIN_MS = 350;
const WITHIN_PX = 20;

/** @type {MouseEvent | null} */
let first = null;

/** @param {MouseEvent} tap */
const isSecond = (tap) =>
  first !== null &&
  tap.timeStamp - first.timeStamp < WITHIN_MS &&
  Math.hypot(tap.clientX - first.clientX, tap.clientY - first.clientY) < WITHIN_PX;

addEventListener("pointerdown", (event) => isSecond(event) && event.stopPropagation(), true);
addEventListener(
  "click",
  (event) => {
    if (!event.detail) return; // a key, or a screen reader
    if (isSecond(event)) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      first = event.target instanceof Element && event.target.closest("[data-once]") ? event : null;
    }
  },
  true,
);
