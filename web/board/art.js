// The boards, and what all drawing shares. Each is painted once for a size, and then only copied.

import { BOARDS } from "./looks.js";

/** @typedef {CanvasRenderingContext2D} Pen */

const TURN = 2 * Math.PI;

/** @param {number} pixels @param {number} units */
export function sheet(pixels, units) {
  const canvas = Object.assign(document.createElement("canvas"), { width: pixels, height: pixels });
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.scale(pixels / units, pixels / units);
  return pen;
}

/** @param {Pen} pen @param {number} x @param {number} y @param {number} r */
export function circle(pen, x, y, r) {
  pen.beginPath();
  pen.arc(x, y, r, 0, TURN);
}

/** Set in pixels, since browsers do not all draw tiny fonts under a large scale.
 * @param {Pen} pen @param {string} text @param {number} x @param {number} y
 * @param {number} size @param {string} colour */
export function write(pen, text, x, y, size, colour) {
  const unit = pen.canvas.width / 8;
  pen.save();
  pen.resetTransform();
  pen.font = `600 ${Math.round(size * unit)}px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  pen.fillStyle = colour;
  pen.fillText(text, x * unit, y * unit);
  pen.restore();
}

/** Sines of unrelated steps look random, and are the same on every visit.
 * @type {Record<keyof typeof BOARDS, (pen: Pen) => void>} */
const TEXTURES = {
  wood(pen) {
    for (let line = 0; line < 56; line++) {
      const [x, sway] = [line / 7 + Math.sin(line * 12.9) / 9, Math.sin(line / 5) / 4];
      pen.strokeStyle = line % 3 ? "rgb(140 85 30 / 6%)" : "rgb(255 235 190 / 11%)";
      pen.lineWidth = 0.015 + Math.sin(line * 7.3) ** 4 / 11;
      pen.beginPath();
      pen.moveTo(x, 0);
      pen.bezierCurveTo(x + sway, 3, x - sway, 5, x + sway / 3, 8);
      pen.stroke();
    }
  },

  marble(pen) {
    for (let vein = 0; vein < 22; vein++) {
      pen.beginPath();
      for (let y = -0.5; y < 8.6; y += 0.125) {
        const wander = Math.sin(y * 0.9 + vein * 2.3) / 2 + Math.sin(y * 3.7 + vein * 5.1) / 12;
        pen.lineTo(vein * 0.66 - 5.6 + y * 0.7 + wander, y);
      }
      pen.strokeStyle = vein % 3 ? "rgb(255 255 255 / 9%)" : "rgb(70 75 90 / 5%)";
      for (const width of [0.4, 0.12, 0.025]) {
        pen.lineWidth = width;
        pen.stroke();
      }
    }
  },

  /** Every other tile is paler, and has four petals. */
  tiles(pen) {
    const petals = new Path2D("M.5 .5Q.3 .3 .5 .1Q.7 .3 .5 .5Q.7 .3 .9 .5Q.7 .7 .5 .5");
    petals.addPath(new Path2D(petals), new DOMMatrix([-1, 0, 0, -1, 1, 1]));
    for (let square = 0; square < 64; square++) {
      const [x, y] = [square % 8, square >> 3];
      if ((x + y) % 2) continue;
      pen.translate(x, y);
      pen.fillStyle = "rgb(255 255 250 / 45%)";
      pen.fillRect(0, 0, 1, 1);
      pen.fillStyle = "rgb(40 120 150 / 9%)";
      pen.fill(petals);
      pen.translate(-x, -y);
    }
  },

  felt(pen) {
    const lamp = pen.createRadialGradient(4, 3.5, 1, 4, 4, 6);
    lamp.addColorStop(0, "rgb(255 255 220 / 4%)");
    lamp.addColorStop(1, "rgb(0 0 0 / 14%)");
    pen.fillStyle = lamp;
    pen.fillRect(0, 0, 8, 8);
  },
};

/** Ruled in lines, as the traditional board is.
 * @param {keyof typeof BOARDS} name @param {number} pixels
 * @param {string[]} labels the squares from bottom left to top right */
export function paintBoard(name, pixels, labels) {
  const { ground, rule, ink } = BOARDS[name];
  const pen = sheet(pixels, 8);
  pen.fillStyle = ground;
  pen.fillRect(0, 0, 8, 8);
  TEXTURES[name](pen);
  // Rules are laid on whole pixels, to stay sharp.
  pen.resetTransform();
  pen.fillStyle = rule;
  const width = Math.max(1, Math.round(pixels / 420));
  for (let line = 1; line < 8; line++) {
    const at = Math.round((line * pixels) / 8 - width / 2);
    pen.fillRect(at, 0, width, pixels);
    pen.fillRect(0, at, pixels, width);
  }
  labels.forEach(([file, rank], line) => {
    write(pen, file, line + 0.88, 7.86, 0.21, ink);
    write(pen, rank, 0.1, 7.14 - line, 0.21, ink);
  });
  return pen.canvas;
}
