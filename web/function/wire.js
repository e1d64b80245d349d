// Reading and writing the service's messages, by the rules of py/dama/online/wire.py.

import { createHash } from "node:crypto";

export const VERSION = 1;
const MAX_MESSAGE = 16_384;
const MAX_BRACKETS = 100;
const TOKEN = /^[\w-]{16}$/;

/** A message that no honest sender could have sent. */
export class ProtocolError extends Error {}

/** @param {string} text @param {number} length */
export const digest = (text, length) =>
  createHash("sha256").update(text).digest("base64url").slice(0, length);

/** @param {string} key */
export const addressOf = (key) => digest(`address ${key}`, 16);

/** @param {string} text */
export const isToken = (text) => TOKEN.test(text);

/** The limit is in characters, and `length` counts some of those twice. @param {string} text */
const isTooLong = (text) =>
  text.length > MAX_MESSAGE && (text.length > 2 * MAX_MESSAGE || [...text].length > MAX_MESSAGE);

/** @param {string | ArrayBuffer} text @returns {Message} */
export function read(text) {
  if (typeof text !== "string" || isTooLong(text)) throw new ProtocolError("not a short text");
  if ((text.match(/[[{]/g)?.length ?? 0) > MAX_BRACKETS) throw new ProtocolError("too nested");
  let message;
  try {
    message = JSON.parse(text);
  } catch {
    throw new ProtocolError("not JSON");
  }
  if (typeof message !== "object" || message === null || Array.isArray(message)) {
    throw new ProtocolError("not an object");
  }
  return message;
}

/** @param {Message} message */
export function write(message) {
  const text = JSON.stringify(message);
  if (isTooLong(text)) throw new ProtocolError("too long to deliver");
  return text;
}

/** @param {unknown} value */
export function string(value) {
  if (typeof value !== "string") throw new ProtocolError("not a string");
  return value;
}

/** A key, an address or the name of a device. @param {unknown} value */
export function token(value) {
  const text = string(value);
  if (!isToken(text)) throw new ProtocolError("not a token");
  return text;
}

/** @param {unknown} value */
export function number(value) {
  if (!Number.isSafeInteger(value) || Number(value) < 0) throw new ProtocolError("not a count");
  return Number(value);
}

/** @param {WebSocket} socket @param {CloseReason} reason */
export function sayGoodbye(socket, reason) {
  if (socket.readyState !== WebSocket.OPEN) return;
  socket.send(write({ type: "bye", reason }));
  socket.close(1000);
}
