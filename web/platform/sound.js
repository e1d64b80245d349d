// Quiet sounds, made on the spot, so that there is nothing to download.

import { settings } from "../settings.js";

/** Each note is its pitch in Hz, then its start and length in seconds. */
const SOUNDS = {
  move: [[330, 0, 0.07]],
  capture: [
    [420, 0, 0.05],
    [240, 0.045, 0.1],
  ],
  crown: [
    [660, 0.08, 0.25],
    [990, 0.18, 0.4],
  ],
  alert: [
    [880, 0, 0.12],
    [880, 0.18, 0.12],
  ],
};
const VOLUME = 0.16;
const RATE = 22_050;
/** An idle audio context keeps a phone's audio hardware awake. */
const REST_AFTER_MS = 5000;

/** @type {AudioContext | undefined} */
let audio;
let resting = 0;
/** @type {Record<string, AudioBuffer>} */
const buffers = {};

function wake() {
  if (!settings.sound || !globalThis.AudioContext) return undefined;
  audio ??= new AudioContext();
  audio.resume().catch(() => {}); // with no audio device, we play on in silence
  clearTimeout(resting);
  resting = setTimeout(() => audio?.suspend().catch(() => {}), REST_AFTER_MS);
  return audio;
}

// Browsers allow sound only once it has been started from a gesture: the first one while unmuted.
// A drag ends in no click.
for (const gesture of ["click", "keydown", "pointerup"])
  addEventListener(gesture, () => audio ?? wake());

/** Fading triangle waves. An OscillatorNode would hold up a frame while it built its tables.
 * @param {number[][]} notes */
function synthesise(notes) {
  const seconds = Math.max(...notes.map(([, start, length]) => start + length));
  const buffer = new AudioBuffer({ length: Math.ceil(seconds * RATE), sampleRate: RATE });
  const samples = buffer.getChannelData(0);
  for (const [pitch, start, length] of notes) {
    for (let at = 0, first = Math.floor(start * RATE); at < length * RATE; at++) {
      const wave = Math.abs(4 * (((pitch * at) / RATE + 0.75) % 1) - 2) - 1;
      samples[first + at] += VOLUME * wave * Math.exp((-5 * at) / (length * RATE));
    }
  }
  return buffer;
}

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  const context = audio && wake();
  if (!context) return;
  buffers[name] ??= synthesise(SOUNDS[name]);
  const source = new AudioBufferSourceNode(context, { buffer: buffers[name] });
  source.connect(context.destination);
  source.start();
}
