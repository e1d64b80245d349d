// The 64 real buttons that lie over the canvas, for keyboards and screen readers.

import { t } from "../i18n.js";
import { centreOf, EMPTY, nameOf, SQUARES, squareAt } from "./view.js";

/** @typedef {import("./view.js").BoardView} BoardView */

/** @type {Record<string, string>} */
const PIECE_NAMES = {
  w: "piece.white_man",
  W: "piece.white_king",
  b: "piece.black_man",
  B: "piece.black_king",
  [EMPTY]: "piece.none",
};
/** @type {Record<string, [number, number]>} */
const KEY_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Element} element @param {string} name @param {string | false} value */
function set(element, name, value) {
  if (value === false) element.removeAttribute(name);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/** @param {BoardView} view @param {number} square */
function spokenLabel(view, square) {
  const danger = view.dangers?.find(({ target }) => target === square);
  const parts = [
    nameOf(square),
    t(PIECE_NAMES[view.pieces[square]]),
    view.compelled?.includes(square) && t("spoken.compelled"),
    view.targets?.includes(square) && t("spoken.target"),
    danger && t("spoken.danger", { count: danger.count }),
  ];
  return parts.filter(Boolean).join(", ");
}

export class Buttons {
  element = Object.assign(document.createElement("div"), { className: "squares", dir: "ltr" });

  #buttons = SQUARES.map(() => Object.assign(document.createElement("button"), { tabIndex: -1 }));
  /** @type {boolean | null} */
  #flipped = null;
  /** The board is one tab stop; the arrow keys move within it. */
  #stop = this.#buttons[20];

  constructor() {
    this.#stop.tabIndex = 0;
    this.element.setAttribute("role", "group");
    // A tap does not take the focus, so the arrow keys can still step through a game.
    this.element.addEventListener("mousedown", (event) => event.preventDefault());
    this.element.addEventListener("keydown", (event) => this.#step(event));
    this.#buttons.forEach((button, square) => {
      button.dataset.square = nameOf(square);
      button.addEventListener("focus", () => {
        this.#stop.tabIndex = -1;
        this.#stop = button;
        button.tabIndex = 0;
      });
    });
  }

  /** @param {EventTarget | null} target */
  squareOf(target) {
    const square = this.#buttons.indexOf(/** @type {HTMLButtonElement} */ (target));
    return square < 0 ? null : square;
  }

  /** @param {BoardView} view */
  update(view) {
    set(this.element, "aria-label", t("board.label"));
    if (this.#flipped !== Boolean(view.flipped)) {
      this.#flipped = Boolean(view.flipped);
      const fromTopLeft = SQUARES.map((place) => place ^ (view.flipped ? 7 : 56));
      this.element.append(...fromTopLeft.map((square) => this.#buttons[square]));
    }
    this.#buttons.forEach((button, square) => {
      const symbol = view.pieces[square];
      set(button, "data-piece", symbol !== EMPTY && symbol);
      set(button, "aria-label", spokenLabel(view, square));
      set(button, "aria-pressed", view.selected === square && "true");
      button.toggleAttribute("data-movable", Boolean(view.movable?.includes(square)));
      button.toggleAttribute("data-premovable", Boolean(view.premovable?.includes(square)));
      button.toggleAttribute("data-compelled", Boolean(view.compelled?.includes(square)));
      button.toggleAttribute("data-target", Boolean(view.targets?.includes(square)));
    });
  }

  /** @param {KeyboardEvent} event */
  #step(event) {
    const [step, square] = [KEY_STEPS[event.key], this.squareOf(event.target)];
    if (!step || square === null || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    const { x, y } = centreOf(square, Boolean(this.#flipped));
    const next = squareAt({ x: x + step[0], y: y + step[1] }, Boolean(this.#flipped));
    if (next !== null) this.#buttons[next].focus();
  }
}
