// Turns presses and drags into taps. A drag is a tap on the piece, then a tap where it is dropped.

import { pointOf, squareAt } from "./view.js";

/**
 * @typedef {import("./view.js").Point} Point
 * @typedef {object} Board
 * @property {() => import("./view.js").BoardView} view
 * @property {(square: number, dropped?: boolean) => void} tap
 * @property {() => void} moved the piece in hand has moved, or has been let go
 */

/** How far a press must travel to become a drag, in squares. */
const DRAG_FROM = 0.25;
const ECHO_MS = 1000;

/** @param {import("./view.js").BoardView} view @param {number} square */
const canLift = ({ movable, premovable }, square) =>
  movable?.includes(square) || premovable?.includes(square);

export class Pointer {
  /** The piece that is being dragged. @type {{square: number, at: Point} | null} */
  inHand = null;

  /** @type {{id: number, square: number, at: Point, wasSelected: boolean} | null} */
  #press = null;
  #releasedAt = Number.NEGATIVE_INFINITY;
  #surface;
  #board;

  /** @param {HTMLElement} surface @param {Board} board */
  constructor(surface, board) {
    this.#surface = surface;
    this.#board = board;
    surface.addEventListener("pointerdown", (event) => this.#down(event));
    surface.addEventListener("pointermove", (event) => this.#move(event));
    surface.addEventListener("pointerup", (event) => this.#up(event));
    surface.addEventListener("pointercancel", () => this.#letGo());
  }

  /** Whether a click only echoes a press that was already a tap. @param {MouseEvent} click */
  justPressed(click) {
    return click.detail > 0 && click.timeStamp - this.#releasedAt < ECHO_MS;
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const view = this.#board.view();
    const at = pointOf(event, this.#surface);
    const square = squareAt(at, view.flipped);
    if (square === null || event.button || !event.isPrimary) return;
    const wasSelected = view.selected === square;
    this.#press = { id: event.pointerId, square, at, wasSelected };
    this.#surface.setPointerCapture(event.pointerId);
    // A piece that is already selected may be about to be dragged, so its tap waits.
    if (!wasSelected) this.#board.tap(square);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (press?.id !== event.pointerId) return;
    if (!canLift(this.#board.view(), press.square)) return;
    const at = pointOf(event, this.#surface);
    if (!this.inHand && Math.hypot(at.x - press.at.x, at.y - press.at.y) < DRAG_FROM) return;
    this.inHand = { square: press.square, at };
    this.#board.moved();
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    if (press?.id !== event.pointerId) return;
    this.#releasedAt = event.timeStamp;
    const view = this.#board.view();
    const square = squareAt(pointOf(event, this.#surface), view.flipped);
    if (!this.inHand) {
      if (press.wasSelected) this.#board.tap(press.square);
    } else if (square !== null && (view.targets?.includes(square) || !canLift(view, square))) {
      this.#board.tap(square, true);
    }
    this.#letGo();
  }

  #letGo() {
    if (this.inHand) this.#board.moved();
    this.#press = this.inHand = null;
  }
}
