// Paints a board with the app's own code at a phone's size, and measures what can be seen on it.

import { Painter } from "./board/painter.js";
import { changeSettings, loadSettings } from "./settings.js";
import { applyTheme } from "./theme.js";

const SIDE = 90;
const [D4, D5, E4] = [27, 35, 28];
const MARKS = {
  selection: { selected: D4 },
  target: { targets: [D4] },
  danger: { targets: [D4], dangers: [{ target: D4, count: 2, victims: [] }] },
  "last move": { trail: { route: [D4, D5], taken: [] } },
  taken: { trail: { route: [], taken: [D4] } },
};
for (const kind of ["good", "bad", "hint"]) {
  MARKS[`${kind} ring`] = { marks: { [D4]: kind } };
  MARKS[`${kind} arrow`] = { arrows: [{ route: [D4, E4], kind }] };
}

const canvas = document.createElement("canvas");
const pen = canvas.getContext("2d", { willReadFrequently: true });
const painter = new Painter(canvas);

const linear = (byte) => (byte <= 10 ? byte / 3295 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
const luminance = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b);
const contrast = (a, b) => (Math.max(a, b) + 0.05) / (Math.min(a, b) + 0.05);

/** The luminance of each pixel of d4. */
function square(symbol, view = {}, coordinates = false, [left, top] = [3, 4]) {
  const pieces = [...".".repeat(64)].with(D4, symbol);
  painter.paint({ pieces, ...view }, { pieces, trail: view.trail }, coordinates);
  const { data } = pen.getImageData(left * SIDE, top * SIDE, SIDE, SIDE);
  return Array.from({ length: SIDE * SIDE }, (_, at) => luminance(data.subarray(4 * at)));
}

/** The share of the square in which two pictures differ by 3:1. */
const share = (one, other) =>
  one.filter((value, at) => contrast(value, other[at]) >= 3).length / one.length;

/** The contrast of a piece with the board, in the direction where it is weakest. */
function outline(piece, board) {
  const along = (angle) =>
    Array.from({ length: SIDE / 2 - 6 }, (_, step) => {
      const [x, y] = [Math.cos, Math.sin].map((part) =>
        Math.floor(SIDE / 2 + (step + 6) * part(angle)),
      );
      return contrast(piece[y * SIDE + x], board[y * SIDE + x]);
    });
  return Math.min(...Array.from({ length: 16 }, (_, n) => Math.max(...along((n * Math.PI) / 8))));
}

function styled(name) {
  pen.fillStyle = getComputedStyle(document.documentElement).getPropertyValue(name);
  pen.fillRect(0, 0, 1, 1);
  return luminance(pen.getImageData(0, 0, 1, 1).data);
}

const each = (names, measure) =>
  Object.fromEntries([...names].map((name) => [name, measure(name)]));

export function measure(look) {
  loadSettings();
  changeSettings(look);
  painter.resize(8 * SIDE);
  const bare = square(".");
  const pieces = each("wWbB", square);
  const [plain, labelled] = [false, true].map((shown) => square(".", {}, shown, [0, 7]));
  return {
    outlines: each("wWbB", (symbol) => outline(pieces[symbol], bare)),
    sides: each(["wb", "WB"], ([white, black]) => share(pieces[white], pieces[black])),
    kings: each(["wW", "bB"], ([man, king]) => share(pieces[man], pieces[king])),
    marks: each(Object.keys(MARKS), (name) => share(square(".", MARKS[name]), bare)),
    coordinates: Math.max(...labelled.map((value, at) => contrast(value, plain[at]))),
    styles: each(["light", "dark"], (theme) => {
      changeSettings({ theme });
      applyTheme();
      const [ground, page] = [styled("--board-ground"), styled("--page")];
      return {
        edge: Math.max(contrast(ground, page), contrast(styled("--board-frame"), page)),
        compelled: contrast(styled("--board-bad"), ground),
        focus: contrast(styled("--board-hint"), ground),
      };
    }),
  };
}
