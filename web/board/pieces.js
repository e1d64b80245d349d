// The sets of pieces. Measures are in squares, from the piece's centre.

import { settings } from "../settings.js";
import { circle, sheet } from "./art.js";
import { BOARDS, PIECE_SETS } from "./looks.js";

/**
 * @typedef {import("./art.js").Pen} Pen
 * @typedef {typeof PIECE_SETS.turned.w} Colours
 */

/** How much of the board a sprite covers, in squares. It leaves room for the shadow. */
export const SPRITE_SIZE = 1.25;

const RADIUS = 0.39;
const CROWN = "M-.2 .13L-.245-.12L-.11-.02L0-.2L.11-.02L.245-.12L.2 .13ZM-.2 .155H.2V.2H-.2Z";
const JEWEL = "M0-.23L.12-.08L0 .07L-.12-.08Z";
const PAWN =
  "M-.3 .3Q-.32 .18-.2 .14Q-.1 .08-.1-.02A.185 .185 0 1 1 .1-.02Q.1 .08 .2 .14Q.32 .18 .3 .3Q0 .44-.3 .3Z";
const CROWNED_PAWN =
  "M-.37 .33Q-.39 .2-.26 .16Q-.19 .1-.24-.03L-.41-.37L-.17-.24L0-.47L.17-.24L.41-.37L.24-.03Q.19 .1 .26 .16Q.39 .2 .37 .33Q0 .5-.37 .33Z";

/** @param {Pen} pen @param {number} y @param {number} height as a share of the width */
function paintShadow(pen, y, height) {
  pen.save();
  pen.transform(1, 0, 0, height, 0.02, y);
  const shadow = pen.createRadialGradient(0, 0, RADIUS * 0.8 * height, 0, 0, RADIUS * 1.25);
  shadow.addColorStop(0, "rgb(40 20 5 / 55%)");
  shadow.addColorStop(1, "rgb(40 20 5 / 0%)");
  pen.fillStyle = shadow;
  pen.fillRect(-1, -1, 2, 2);
  pen.restore();
}

/** @param {Pen} pen @param {Colours} colours @param {number} y */
function paintDisc(pen, colours, y) {
  pen.fillStyle = colours.side;
  circle(pen, 0, y + 0.06, RADIUS);
  pen.fill();
  pen.stroke();
  const sheen = pen.createRadialGradient(-0.14, y - 0.18, 0.02, 0, y, RADIUS * 1.15);
  sheen.addColorStop(0, colours.light);
  sheen.addColorStop(1, colours.face);
  pen.fillStyle = sheen;
  circle(pen, 0, y, RADIUS);
  pen.fill();
  pen.stroke();
}

/** @param {Pen} pen @param {Colours} colours @param {number} y */
function paintCrown(pen, colours, y) {
  pen.translate(0, y);
  pen.fillStyle = colours.crown;
  pen.fill(new Path2D(CROWN));
}

/** @type {Record<keyof typeof PIECE_SETS, (pen: Pen, colours: Colours, isKing: boolean) => void>} */
const SHAPES = {
  /** A man is a turned disc. A king is two, stacked, with a crown. */
  turned(pen, colours, isKing) {
    paintShadow(pen, 0.08, 1);
    pen.lineWidth = 0.024;
    for (const y of isKing ? [0.02, -0.09] : [-0.03]) paintDisc(pen, colours, y);
    if (isKing) return paintCrown(pen, colours, -0.08);
    Object.assign(pen, { lineWidth: 0.02, strokeStyle: colours.side, globalAlpha: 0.55 });
    for (const groove of [0.27, 0.15]) {
      circle(pen, 0, -0.03, groove);
      pen.stroke();
    }
  },

  /** Seen from the side. A man has a round head; a king is taller and wider, and ends in points. */
  pawns(pen, colours, isKing) {
    paintShadow(pen, 0.34, 0.35);
    const outline = new Path2D(isKing ? CROWNED_PAWN : PAWN);
    const sheen = pen.createLinearGradient(-0.35, 0, 0.35, 0);
    [colours.face, colours.light, colours.face, colours.side].forEach((colour, stop) => {
      sheen.addColorStop(stop / 3, colour);
    });
    Object.assign(pen, { fillStyle: sheen, lineWidth: 0.032 });
    pen.fill(outline);
    pen.stroke(outline);
    pen.clip(outline);
    pen.lineWidth = 0.018;
    pen.stroke(new Path2D("M-.4 .13Q0 .33 .4 .13"));
    pen.fillStyle = colours.crown;
    if (isKing) pen.fill(new Path2D(JEWEL));
  },

  /** Flat, for weak sight or a small screen. A man is round; a king is an eight-pointed star. */
  bold(pen, colours, isKing) {
    circle(pen, 0, 0, 0.37);
    if (isKing) {
      pen.beginPath();
      for (let corner = 0; corner < 16; corner++) {
        const [reach, angle] = [corner % 2 ? 0.35 : 0.46, (corner * Math.PI) / 8];
        pen.lineTo(reach * Math.sin(angle), reach * Math.cos(angle));
      }
      pen.closePath();
    }
    Object.assign(pen, { fillStyle: colours.face, lineWidth: 0.05 });
    pen.fill();
    pen.stroke();
    if (isKing) paintCrown(pen, colours, -0.01);
  },
};

/** @param {string} symbol @param {number} squarePixels @param {import("./looks.js").Look} look */
export function paintPiece(symbol, squarePixels, { board, pieces } = settings) {
  const pen = sheet(Math.ceil(squarePixels * SPRITE_SIZE), SPRITE_SIZE);
  const isWhite = symbol.toLowerCase() === "w";
  const colours = PIECE_SETS[pieces][isWhite ? "w" : "b"];
  pen.translate(SPRITE_SIZE / 2, SPRITE_SIZE / 2);
  pen.strokeStyle = (!isWhite && BOARDS[board].rim) || colours.line;
  pen.lineJoin = "round";
  SHAPES[pieces](pen, colours, symbol === symbol.toUpperCase());
  return pen.canvas;
}
