// What a board is told. It knows no rules. Squares run from 0 (a1) to 63 (h8).

/**
 * @typedef {Pick<Py.BoardView, "pieces"> & Partial<Py.BoardView>} BoardView A picture needs no more.
 * @typedef {{x: number, y: number}} Point In squares, from the top left corner of the board.
 */

export const EMPTY = ".";

export const SQUARES = Array.from({ length: 64 }, (_, square) => square);

/** A picture for the time before Python has loaded. @type {BoardView} */
export const OPENING_PICTURE = { pieces: [..."..wwww....bbbb.."].map((s) => s.repeat(4)).join("") };

/** @param {number} square */
export const nameOf = (square) => "abcdefgh"[square % 8] + ((square >> 3) + 1);

/** @param {number} square @param {boolean} [flipped] @returns {Point} */
export function centreOf(square, flipped) {
  const seen = flipped ? 63 - square : square;
  return { x: (seen % 8) + 0.5, y: 7.5 - (seen >> 3) };
}

/** Where a pointer is on a board. @param {MouseEvent} event @param {Element} board @returns {Point} */
export function pointOf({ clientX, clientY }, board) {
  const { left, top, width } = board.getBoundingClientRect();
  return { x: ((clientX - left) * 8) / width, y: ((clientY - top) * 8) / width };
}

/** @param {Point} point @param {boolean} [flipped] @returns {number | null} */
export function squareAt({ x, y }, flipped) {
  if (x < 0 || x >= 8 || y < 0 || y >= 8) return null;
  const seen = Math.floor(x) + 8 * (7 - Math.floor(y));
  return flipped ? 63 - seen : seen;
}
