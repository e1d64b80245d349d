// Drawing on the board: with the right mouse button at any time, or with anything while the pens
// are out. Python is told of a finished stroke; only the arrow that follows the pointer is ours.

import { html } from "lit-html";
import { chosenBoard } from "../../board/looks.js";
import { pointOf, squareAt } from "../../board/view.js";
import { t } from "../../i18n.js";
import { button } from "../../ui/buttons.js";
import { board } from "../../ui/layout.js";

/** @typedef {Py.DrawingView["pen"]} Pen */

/** @type {Record<Pen, string>} */
const PEN_NAMES = { G: "draw.green", R: "draw.red", B: "draw.blue", Y: "draw.yellow" };
const RIGHT_BUTTON = 2;

/** @type {{id: number, start: number, end: number, pen: Pen, isTap: boolean} | null} */
let stroke = null;

/** As in chess programs: Shift is red, Alt blue, and both yellow.
 * @param {PointerEvent} event @param {Pen} chosen @returns {Pen} */
function penOf({ shiftKey, altKey }, chosen) {
  if (altKey) return shiftKey ? "Y" : "B";
  return shiftKey ? "R" : chosen;
}

/** @param {Py.AnalysisView} view @returns {Py.BoardView} */
function withStroke({ board, drawing }) {
  if (!stroke || stroke.start === stroke.end) return board;
  const arrow = { route: [stroke.start, stroke.end], kind: drawing.tones[stroke.pen] };
  return { ...board, arrows: [...board.arrows, arrow] };
}

/** Heard on the way down, before the board's own listeners.
 * @template {Event} E @param {(event: E, holder: HTMLElement) => void} listener */
const first = (listener) => ({
  capture: true,
  handleEvent: (/** @type {E} */ event) =>
    listener(event, /** @type {HTMLElement} */ (event.currentTarget)),
});

/** @param {Py.AnalysisView} view @param {Send<"analysis">} send */
export function drawableBoard(view, send) {
  const { isOn, pen } = view.drawing;
  /** @param {PointerEvent} event @param {HTMLElement} holder */
  const squareOf = (event, holder) => squareAt(pointOf(event, holder), view.board.flipped);
  /** @param {HTMLElement} holder */
  const show = (holder) => Object.assign(holder.children[0], { view: withStroke(view) });

  /** @param {PointerEvent} event @param {HTMLElement} holder */
  function down(event, holder) {
    const start = squareOf(event, holder);
    const isTap = isOn && event.button === 0;
    if (start === null || !event.isPrimary || !(isTap || event.button === RIGHT_BUTTON)) return;
    event.stopPropagation();
    holder.setPointerCapture(event.pointerId);
    stroke = { id: event.pointerId, start, end: start, pen: penOf(event, pen), isTap };
  }
  /** @param {PointerEvent} event @param {HTMLElement} holder */
  function move(event, holder) {
    if (stroke?.id !== event.pointerId) return;
    stroke.end = squareOf(event, holder) ?? stroke.start;
    show(holder);
  }
  /** @param {PointerEvent} event @param {HTMLElement} holder */
  function up(event, holder) {
    if (stroke?.id !== event.pointerId) return;
    const { start, pen, isTap } = stroke;
    const end = event.type === "pointerup" ? squareOf(event, holder) : null;
    stroke = null;
    show(holder);
    if (end === start && isTap) send({ type: "tap", square: start });
    else if (end !== null) send({ type: "draw", start, end, pen });
  }
  /** A click with no press is a key's. @param {MouseEvent} event */
  const dropEcho = (event) => isOn && event.detail > 0 && event.stopPropagation();

  return html`<div class=${isOn ? "drawable drawing" : "drawable"}
    @pointerdown=${first(down)} @pointermove=${first(move)}
    @pointerup=${first(up)} @pointercancel=${first(up)} @click=${first(dropEcho)}
    @contextmenu=${first((event) => event.preventDefault())}
  >${board(withStroke(view), send)}</div>`;
}

/** @param {Py.DrawingView} drawing @param {Send<"analysis">} send */
export function pens({ pen: chosen, tones, canClear }, send) {
  const colours = chosenBoard();
  const choices = /** @type {Pen[]} */ (Object.keys(tones)).map(
    (pen) => html`<button class="button" aria-pressed=${pen === chosen}
      aria-label=${t(PEN_NAMES[pen])} title=${t(PEN_NAMES[pen])}
      @click=${() => send({ type: "drawing", on: true, pen })}
    ><svg viewBox="0 0 24 24" aria-hidden="true"><circle cx="12" cy="12" r="11" fill=${colours[tones[pen]]} /></svg></button>`,
  );
  return html`<div class="spread pens" role="group" aria-label=${t("draw.title")}>
    ${choices}
    ${button(t("draw.clear"), () => send({ type: "rub_out" }), { icon: "trash", bare: true, disabled: !canClear })}
    ${button(t("draw.done"), () => send({ type: "drawing", on: false }), { primary: true })}
  </div>`;
}
