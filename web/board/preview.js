// Four squares of a board with pieces on them, to choose a look by.

import { paintBoard, sheet } from "./art.js";
import { paintPiece, SPRITE_SIZE } from "./pieces.js";
import { EMPTY } from "./view.js";

/** In CSS pixels, as `.looks canvas` shows it. */
const SQUARE = 29;

/** @param {import("./looks.js").Look} look @param {string} pieces from the top left */
export function paintPreview(look, pieces) {
  const side = Math.round(SQUARE * devicePixelRatio);
  const pen = sheet(2 * side, 2);
  pen.drawImage(paintBoard(look.board, 8 * side, []), -3, -3, 8, 8);
  [...pieces].forEach((symbol, at) => {
    if (symbol === EMPTY) return;
    const [x, y] = [at % 2, at >> 1].map((line) => line + (1 - SPRITE_SIZE) / 2);
    pen.drawImage(paintPiece(symbol, side, look), x, y, SPRITE_SIZE, SPRITE_SIZE);
  });
  return pen.canvas;
}
