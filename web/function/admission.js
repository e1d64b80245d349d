// Who may connect, and how fast anyone may go.

import { digest } from "./wire.js";

/** `burst` actions at once, then `rate` a second. */
export class TokenBucket {
  #rate;
  #burst;
  #tokens;
  #countedAt;

  /** @param {number} rate @param {number} burst @param {number} now */
  constructor(rate, burst, now) {
    this.#rate = rate;
    this.#burst = this.#tokens = burst;
    this.#countedAt = now;
  }

  /** @param {number} now */
  spend(now) {
    this.#tokens = Math.min(this.#burst, this.#tokens + (now - this.#countedAt) * this.#rate);
    this.#countedAt = now;
    if (this.#tokens < 1) return false;
    this.#tokens -= 1;
    return true;
  }
}

/** Counts connections, in all and for each network. */
export class ConnectionLimiter {
  connections = 0;
  #limits;
  /** @type {Map<string, number>} */
  #open = new Map();
  /** The least recently seen comes first. @type {Map<string, TokenBucket>} */
  #arrivals = new Map();

  /** @param {Limits} limits */
  constructor(limits) {
    this.#limits = limits;
  }

  /** @param {string} network @param {number} now */
  admits(network, now) {
    const { connections, connections_per_ip, arrivals_per_second } = this.#limits;
    const arrivals =
      this.#arrivals.get(network) ?? new TokenBucket(arrivals_per_second, connections_per_ip, now);
    this.#arrivals.delete(network);
    this.#arrivals.set(network, arrivals);
    const [oldest] = this.#arrivals.keys();
    if (this.#arrivals.size > connections) this.#arrivals.delete(oldest);
    return (
      this.connections < connections &&
      (this.#open.get(network) ?? 0) < connections_per_ip &&
      arrivals.spend(now)
    );
  }

  /** @param {string} network @param {1 | -1} change */
  count(network, change) {
    this.connections += change;
    const open = (this.#open.get(network) ?? 0) + change;
    if (open) this.#open.set(network, open);
    else this.#open.delete(network);
  }
}

/** What limits are counted by: an IPv4 address, or the /64 that one IPv6 customer holds.
 * @param {string} ip */
export function networkOf(ip) {
  if (ip.includes(".") || !ip.includes(":")) return ip.replace(/^::ffff:/i, "");
  const [head, tail = []] = ip.split("::").map((half) => (half ? half.split(":") : []));
  const zeros = Array(Math.max(0, 8 - head.length - tail.length)).fill("0");
  const prefix = [...head, ...zeros, ...tail].slice(0, 4);
  return prefix.map((group) => Number.parseInt(group, 16).toString(16)).join(":");
}

/** Stands for a network in storage. At 18 bits it is too short to give the address away.
 * @param {string} network */
export const networkTag = (network) => digest(network, 3);

/** Keeps other sites' pages out. Only browsers send an origin, so only they are held to it.
 * @param {Request} request @param {string[]} allowed */
export function originAllowed(request, allowed) {
  const origin = request.headers.get("Origin")?.toLowerCase();
  if (origin === undefined || allowed.includes("*") || allowed.includes(origin)) return true;
  return origin.split("://")[1] === new URL(request.url).host;
}
