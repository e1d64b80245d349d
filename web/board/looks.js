// The colours of each board and each set of pieces. tests/browser/test_looks.py holds their contrast.

import { settings } from "../settings.js";

const ON_LIGHT = {
  good: "#0f5423",
  bad: "#9e1a13",
  hint: "#10489a",
  warn: "#ffd21f",
  onMark: "#fff",
  trail: "rgb(255 240 140 / 55%)",
  /** Round a black piece, where its own colour would not show. */
  rim: "",
};

export const BOARDS = {
  wood: { ...ON_LIGHT, ground: "#d9ab69", rule: "#7a4f26", ink: "#54330f", frame: "#5b3818" },
  marble: {
    ...ON_LIGHT,
    ground: "#cfcdc6",
    rule: "#66645f",
    ink: "#3d3c39",
    frame: "#4a4946",
    trail: "rgb(255 215 70 / 55%)",
  },
  tiles: { ...ON_LIGHT, ground: "#9fd0d2", rule: "#2b6784", ink: "#123c57", frame: "#1b4a72" },
  felt: {
    ground: "#27593f",
    rule: "#8fb79b",
    ink: "#e6f2e4",
    frame: "#96703a",
    good: "#c6f5a4",
    bad: "#ffab9e",
    hint: "#a9d0ff",
    warn: "#ffd21f",
    onMark: "#2a0b07",
    trail: "rgb(150 130 0 / 40%)",
    rim: "#d8c9ad",
  },
};

export const PIECE_SETS = {
  turned: {
    w: { light: "#fffaf0", face: "#efe0c0", side: "#b79c6e", line: "#57411f", crown: "#a8341f" },
    b: { light: "#6b5043", face: "#35231b", side: "#170d09", line: "#0d0705", crown: "#f2c14e" },
  },
  pawns: {
    w: { light: "#fffdf6", face: "#f0e2c4", side: "#c2a775", line: "#46320f", crown: "#a8341f" },
    b: { light: "#a3402f", face: "#5c160f", side: "#350a06", line: "#1c0503", crown: "#f2c14e" },
  },
  bold: {
    w: { light: "#fff", face: "#fff", side: "#c9c9c9", line: "#111", crown: "#111" },
    b: { light: "#16161a", face: "#16161a", side: "#4b4b55", line: "#000", crown: "#fff" },
  },
};

/** @typedef {{board: keyof typeof BOARDS, pieces: keyof typeof PIECE_SETS}} Look */

export const chosenBoard = () => BOARDS[settings.board];
