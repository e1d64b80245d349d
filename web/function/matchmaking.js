// Pairing strangers, by the rules of py/dama/signaling/broker.py. Any two devices make a pair, so
// at most one client is ever waiting.

/** @import { Client } from "./client.js" */

export class Matchmaker {
  /** @type {Client | undefined} */
  waiter;
  #limits;
  /** Recent pairings of each device and network, the oldest count first. Hibernation forgets them,
   * but the object hibernates only while nobody is searching.
   * @type {Map<string, {count: number, until: number}>} */
  #pairings = new Map();

  /** @param {Limits} limits */
  constructor(limits) {
    this.#limits = limits;
  }

  /** Gives the client's opponent, or else lets it wait if the place is free.
   * @param {Client} client @param {string} device @param {number} now */
  seek(client, device, now) {
    const { network, paired } = client.state;
    if (paired || this.#hasHadItsShare(device, network, now)) return undefined;
    const { waiter } = this;
    const waiting = waiter?.state.waiting;
    if (!waiter || !waiting || waiter === client || waiting.until <= now) {
      waiter?.save({ waiting: null });
      client.save({ waiting: { device, until: now + this.#limits.queue_seconds } });
      this.waiter = client;
      return undefined;
    }
    if (waiting.device === device) return undefined;
    const networks = network === waiter.state.network ? [] : [network, waiter.state.network];
    for (const name of [device, waiting.device, ...networks]) this.#count(name, now);
    for (const player of [waiter, client]) player.save({ waiting: null, paired: true });
    this.waiter = undefined;
    return waiter;
  }

  /** @param {Client} client */
  forget(client) {
    if (this.waiter === client) this.waiter = undefined;
  }

  /** @param {string} device @param {string} network @param {number} now */
  #hasHadItsShare(device, network, now) {
    for (const [name, { until }] of this.#pairings) {
      if (until > now) break;
      this.#pairings.delete(name);
    }
    return (
      (this.#pairings.get(device)?.count ?? 0) >= this.#limits.pairings_per_device ||
      (this.#pairings.get(network)?.count ?? 0) >= this.#limits.pairings_per_ip
    );
  }

  /** @param {string} name @param {number} now */
  #count(name, now) {
    const { count = 0, until = now + this.#limits.pairing_seconds } =
      this.#pairings.get(name) ?? {};
    this.#pairings.set(name, { count: count + 1, until });
  }
}
