// Paints a picture's frames, and makes a PNG or a GIF of them. It is fetched when first needed.

import { applyPalette, GIFEncoder, quantize } from "gifenc";
import { PIECE_SETS } from "../../board/looks.js";
import { Painter } from "../../board/painter.js";
import { say } from "../../i18n.js";
import { settings } from "../../settings.js";

/** The board's width, in pixels. */
const [PNG_WIDTH, GIF_WIDTH] = [960, 480];
/** Measures are in squares. The names stand on a bar above the board and one below. */
const BAR = 0.7;
const [GROUND, INK] = ["#2b1d12", "#f7ecd4"];
/** The last of a GIF's 256 colours stands for "as in the frame before". */
const UNCHANGED = 255;

class Easel {
  #board = document.createElement("canvas");
  #painter = new Painter(this.#board);
  #picture;
  #unit;

  /** @param {Py.Picture} picture @param {number} width */
  constructor(picture, width) {
    this.#picture = picture;
    this.#unit = width / 8;
    const height = Math.round((8 + 2 * BAR) * this.#unit);
    this.canvas = Object.assign(document.createElement("canvas"), { width, height });
    const pen = this.canvas.getContext("2d", { alpha: false, willReadFrequently: true });
    this.pen = /** @type {CanvasRenderingContext2D} */ (pen);
    this.#painter.resize(width);
  }

  /** @param {Py.PictureFrame} frame */
  paint(frame) {
    const { flipped } = this.#picture;
    this.#painter.paint({ ...frame, flipped }, { ...frame, loose: [] }, true);
    this.pen.fillStyle = GROUND;
    this.pen.fillRect(0, 0, this.canvas.width, this.canvas.height);
    this.pen.drawImage(this.#board, 0, Math.round(BAR * this.#unit));
    this.#bar(BAR / 2, flipped, frame.status ? say(frame.status) : "");
    this.#bar(8 + 1.5 * BAR, !flipped, frame.move);
  }

  /** @param {Py.PictureFrame} frame */
  pixels(frame) {
    this.paint(frame);
    return this.pen.getImageData(0, 0, this.canvas.width, this.canvas.height).data;
  }

  /** @param {number} middle @param {boolean} isWhite @param {string} note */
  #bar(middle, isWhite, note) {
    const [pen, unit, y] = [this.pen, this.#unit, middle * this.#unit];
    pen.beginPath();
    pen.arc(0.35 * unit, y, 0.17 * unit, 0, 2 * Math.PI);
    pen.fillStyle = PIECE_SETS[settings.pieces][isWhite ? "w" : "b"].face;
    Object.assign(pen, { strokeStyle: INK, lineWidth: unit / 40 });
    pen.fill();
    pen.stroke();
    Object.assign(pen, { fillStyle: INK, textBaseline: "middle", direction: "ltr" });
    Object.assign(pen, { font: `600 ${0.32 * unit}px system-ui, sans-serif`, textAlign: "left" });
    const name = say(this.#picture.names[isWhite ? 0 : 1]);
    pen.fillText(this.#shortened(name, 3.9 * unit), 0.7 * unit, y);
    Object.assign(pen, { font: `${0.3 * unit}px system-ui, sans-serif`, textAlign: "right" });
    pen.fillText(this.#shortened(note, 3.1 * unit), 7.8 * unit, y);
  }

  /** @param {string} text @param {number} width */
  #shortened(text, width) {
    if (this.pen.measureText(text).width <= width) return text;
    const letters = [...text].slice(0, 60);
    while (this.pen.measureText(`${letters.join("")}…`).width > width) letters.pop();
    return `${letters.join("")}…`;
  }
}

/** A frame with every colour that any may need. @param {Py.PictureFrame} frame @returns {Py.PictureFrame} */
const sampler = (frame) => ({
  ...frame,
  pieces: `${"wWbB".repeat(4)}${".".repeat(40)}${"wWbB".repeat(2)}`,
  trail: { route: [16, 23, 15], taken: [18, 20] },
  arrows: /** @type {const} */ (["good", "bad", "hint", "warn"]).map((kind, at) => ({
    route: [32 + 2 * at, 56 + 2 * at],
    kind,
  })),
});

/** Unlike a timer, a message is not held back in a tab that is out of view. */
const letEventsIn = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(null);
  });

/** Each pixel's place in the palette. A move changes few, and only those are looked up.
 * @param {Uint32Array} before @param {Uint32Array} pixels @param {number[][]} colours */
function changes(before, pixels, colours) {
  const places = [];
  for (let at = 0; at < pixels.length; at++) if (pixels[at] !== before[at]) places.push(at);
  const changed = new Uint32Array(places.map((at) => pixels[at]));
  const found = applyPalette(new Uint8ClampedArray(changed.buffer), colours);
  const indexes = new Uint8Array(pixels.length).fill(UNCHANGED);
  for (let at = 0; at < places.length; at++) indexes[places[at]] = found[at];
  return indexes;
}

/** @param {Py.Picture} picture @param {(share: number) => boolean} goOn */
async function gif(picture, goOn) {
  const easel = new Easel(picture, GIF_WIDTH);
  const { width, height } = easel.canvas;
  const sample = easel.pixels(sampler(picture.frames[0]));
  await letEventsIn();
  const colours = quantize(sample, UNCHANGED);
  const palette = Array.from({ length: 256 }, (_, index) => colours[index] ?? [0, 0, 0]);
  const encoder = GIFEncoder();
  /** @type {Uint32Array} */
  let before = new Uint32Array(width * height);
  for (const [at, frame] of picture.frames.entries()) {
    await letEventsIn();
    if (!goOn(at / picture.frames.length)) return null;
    const pixels = new Uint32Array(easel.pixels(frame).buffer);
    encoder.writeFrame(changes(before, pixels, colours), width, height, {
      palette: at ? undefined : palette,
      delay: frame.milliseconds,
      transparent: at > 0,
      transparentIndex: UNCHANGED,
      dispose: 1, // the frame stays under the next
    });
    before = pixels;
  }
  encoder.finish();
  return new Blob([encoder.bytes()], { type: "image/gif" });
}

/** @param {Py.Picture} picture @returns {Promise<Blob>} */
function png(picture) {
  const easel = new Easel(picture, PNG_WIDTH);
  easel.paint(picture.frames[0]);
  return new Promise((resolve, reject) =>
    easel.canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("no picture")))),
  );
}

/** Null if `goOn`, which is told the share that is done, has said no.
 * @param {Py.Picture} picture @param {(share: number) => boolean} goOn */
export async function fileOf(picture, goOn) {
  const blob = await (picture.frames.length > 1 ? gif(picture, goOn) : png(picture));
  return blob && new File([blob], picture.fileName, { type: blob.type });
}
