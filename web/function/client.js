// One player's socket, and the state that must outlast the object's hibernation.

import { TokenBucket } from "./admission.js";

export class Client {
  /** Not saved: it refills in less time than the object takes to hibernate. */
  messages;
  /** Runs until the client says hello. @type {ReturnType<typeof setTimeout> | undefined} */
  helloTimer;

  /** @param {WebSocket} socket @param {ClientState} state @param {Limits} limits */
  constructor(socket, state, limits) {
    this.socket = socket;
    this.state = state;
    this.limits = limits;
    this.messages = new TokenBucket(
      limits.messages_per_second,
      limits.message_burst,
      state.heardAt,
    );
  }

  /** @param {string} network @param {number} now @returns {ClientState} */
  static newState(network, now) {
    const backlog = { messages: 0, bytes: 0 };
    return {
      network,
      address: "",
      heardAt: now,
      waiting: null,
      paired: false,
      closed: false,
      backlog,
    };
  }

  /** @param {Partial<ClientState>} changes */
  save(changes = {}) {
    this.socket.serializeAttachment(Object.assign(this.state, changes));
  }

  /** @param {number} now */
  noteHeard(now) {
    this.save({ heardAt: now, backlog: { messages: 0, bytes: 0 } });
  }

  /** Gives false if the client is too far behind. The runtime does not tell how much a socket has
   * yet to send, so all that was sent since the client last spoke is taken to be waiting.
   * @param {string} text */
  send(text) {
    const messages = this.state.backlog.messages + 1;
    const bytes = this.state.backlog.bytes + Buffer.byteLength(text);
    if (messages > this.limits.backlog || bytes > this.limits.backlog_bytes) return false;
    this.save({ backlog: { messages, bytes } });
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(text);
    return true;
  }
}
