// Plays motions one after another: each jump in turn, each victim leaving as it is passed.

import { playSound } from "../platform/sound.js";
import { settings } from "../settings.js";
import { centreOf, EMPTY } from "./view.js";

const JUMP_MS = { slow: 420, normal: 240, fast: 130, off: 0 };
/** In jumps: how long crowning takes, and the pause between one move and the next. */
const CROWNING = 1.5;
const PAUSE = 0.6;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {number} share */
const ease = (share) => share * share * (3 - 2 * share);

export class Animator {
  /** `landed` counts the jumps that have been heard. @type {{motion: Py.Motion, landed: number}[]} */
  #queue = [];
  /** When the first motion of the queue began; null until its first frame. @type {number | null} */
  #began = null;

  /** @param {Py.Motion} motion @param {boolean} dropped the player has already carried it one jump */
  add(motion, dropped) {
    if (reducedMotion.matches || document.hidden || settings.animation === "off") {
      playSound(motion.taken.length ? "capture" : "move");
      return this.clear();
    }
    // A player who is ahead of the picture has seen enough of it.
    if (dropped || this.#queue.length > 1) this.clear();
    if (dropped) this.#began = performance.now() - JUMP_MS[settings.animation];
    this.#queue.push({ motion, landed: 0 });
  }

  clear() {
    this.#queue = [];
    this.#began = null;
  }

  /**
   * @param {number} now @param {boolean} [flipped]
   * @returns {import("./painter.js").Scene | null} null when nothing is moving
   */
  scene(now, flipped) {
    const [current, next] = this.#queue;
    if (!current) return null;
    this.#began ??= now;
    const { motion } = current;
    const jumps = motion.route.length - 1;
    const time = Math.max(0, now - this.#began) / (JUMP_MS[settings.animation] || 1);

    const landed = Math.min(Math.floor(time), jumps);
    if (landed > current.landed) {
      current.landed = landed;
      playSound(motion.taken.length ? "capture" : "move");
      if (motion.crowned && landed === jumps) playSound("crown");
    }
    if (time >= jumps + (motion.crowned ? CROWNING : 0) + (next ? PAUSE : 0)) {
      this.#queue.shift();
      this.#began = null;
      return this.scene(now, flipped);
    }
    return frame(motion, time, flipped);
  }
}

/**
 * @param {Py.Motion} motion @param {number} time in jumps @param {boolean} [flipped]
 * @returns {import("./painter.js").Scene}
 */
function frame({ before, route, taken, crowned }, time, flipped) {
  const jumps = route.length - 1;
  const jump = Math.min(Math.floor(time), jumps - 1);
  const share = ease(Math.min(time - jump, 1));
  const [from, to] = [route[jump], route[jump + 1]].map((square) => centreOf(square, flipped));
  const mover = {
    x: from.x + (to.x - from.x) * share,
    y: from.y + (to.y - from.y) * share,
    symbol: before[route[0]],
    scale: 1 + Math.sin(share * Math.PI) * (taken.length ? 0.2 : 0.06),
  };
  if (crowned && time >= jumps) {
    mover.symbol = mover.symbol.toUpperCase();
    mover.scale = 1 + 0.4 * Math.sin(Math.min((time - jumps) / CROWNING, 1) * Math.PI);
  }

  const pieces = [...before];
  for (const square of [route[0], ...taken.slice(0, jump + 1)]) pieces[square] = EMPTY;
  const trail = {
    route: route.slice(0, jump + 1 + Math.floor(share)),
    taken: taken.slice(0, jump),
  };
  if (!taken.length) return { pieces, trail, loose: [mover] };

  const at = centreOf(taken[jump], flipped);
  const passedAt =
    Math.hypot(at.x - from.x, at.y - from.y) / Math.hypot(to.x - from.x, to.y - from.y);
  const gone = Math.max(0, (share - passedAt) / (1 - passedAt));
  const victim = { ...at, symbol: before[taken[jump]], opacity: 1 - gone, scale: 1 - gone / 3 };
  return { pieces, trail, loose: [victim, mover] };
}
