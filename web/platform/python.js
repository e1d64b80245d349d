// The page's end of the worker: starts it, holds events until it is ready, and restarts it.

import { asset, config } from "../config.js";

/** After this many crashes within a minute, restarting is plainly not helping. */
const MAX_CRASHES = 3;
/** A worker that the system has killed says nothing at all, so silence counts as a crash. */
const MAX_SILENT_SECONDS = 15;

/**
 * @typedef {"download" | "unsupported" | "crashed"} StartFailure
 * @typedef {object} Listener
 * @property {() => AppEvent[]} greeting the events that a fresh Python needs before any other
 * @property {(reply: Reply, answers: boolean) => void} reply
 * @property {() => void} changed `ready`, `progress` or `failure` is different
 * @property {() => void} restarted
 */

export class Python {
  ready = false;
  progress = 0;
  /** @type {StartFailure | null} */
  failure = null;
  /** Events that were sent before Python was ready. @type {AppEvent[]} */
  held = [];
  /** Events that have not been answered yet. */
  unanswered = 0;

  /** @type {Worker | undefined} */
  #worker;
  /** @type {number[]} */
  #crashes = [];
  #silentSeconds = 0;
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    // Counted in ticks and not by the clock, so that time asleep is not held against the worker.
    setInterval(() => {
      this.#silentSeconds = this.unanswered && !document.hidden ? this.#silentSeconds + 1 : 0;
      if (this.#silentSeconds > MAX_SILENT_SECONDS) this.#restart("The worker stopped answering.");
    }, 1000);
  }

  start() {
    if (!globalThis.WebAssembly || !globalThis.Worker) return this.fail("unsupported");
    const early = globalThis.earlyWorker;
    globalThis.earlyWorker = undefined;
    this.progress = early ? 1 : 0;
    this.#worker = early?.worker ?? new Worker(asset(config.worker), { type: "module" });
    /** @param {Event} event */
    const handle = (event) => {
      if (event instanceof MessageEvent) this.#hear(event.data);
      else this.#hearError(event instanceof ErrorEvent ? event.message : "");
    };
    this.#worker.onmessage = this.#worker.onerror = handle;
    early?.heard.forEach(handle);
  }

  /** @param {AppEvent} event */
  send = (event) => {
    if (this.ready) {
      this.unanswered += 1;
      this.#worker?.postMessage(event);
    } else {
      this.held.push(event);
    }
  };

  /** A worker that has been replaced since its request numbers its own afresh.
   * @returns {(answer: Answer) => void} */
  answerer() {
    const asker = this.#worker;
    return (answer) => asker === this.#worker && this.ready && this.send(answer);
  }

  /** @param {WorkerNews} news */
  #hear(news) {
    this.#silentSeconds = 0;
    switch (news.kind) {
      case "reply":
        this.unanswered -= Number(news.answers);
        return this.#listener.reply(news.reply, news.answers);
      case "progress":
        this.progress = news.share;
        return this.#listener.changed();
      case "ready":
        this.ready = true;
        [...this.#listener.greeting(), ...this.held.splice(0)].forEach(this.send);
        return this.#listener.changed();
      case "failed":
        return this.fail(news.cause);
      case "crashed":
        return this.#restart(news.detail);
    }
  }

  /** @param {string} message empty when the worker's script did not arrive */
  #hearError(message) {
    if (this.ready) this.#restart(message);
    else this.fail(message ? "unsupported" : "download");
  }

  /** All that matters is in storage and in the address, so a new worker carries on from there.
   * @param {string} detail */
  #restart(detail) {
    console.error(detail);
    const now = performance.now();
    this.#crashes = [...this.#crashes.filter((at) => now - at < 60_000), now];
    if (this.#crashes.length >= MAX_CRASHES) return this.fail("crashed");
    this.#stop();
    this.start();
    this.#listener.changed();
    this.#listener.restarted();
  }

  /** @param {StartFailure} cause */
  fail(cause) {
    this.#stop();
    this.failure = cause;
    this.#listener.changed();
  }

  #stop() {
    this.#worker?.terminate();
    this.ready = false;
    this.unanswered = 0;
  }
}
