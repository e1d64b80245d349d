// Clients by topic. Each has one topic at most, which it keeps through hibernation.

/** @import { Client } from "./client.js" */

export class Topics {
  #field;
  /** @type {Map<string, Set<Client>>} */
  #members = new Map();

  /** @param {"watches" | "awaits"} field of a client's state, which names its topic */
  constructor(field) {
    this.#field = field;
  }

  /** @param {string} topic */
  of(topic) {
    return [...(this.#members.get(topic) ?? [])];
  }

  /** @param {Client} client @param {string} topic */
  join(client, topic) {
    if (client.state[this.#field] === topic) return;
    this.leave(client);
    client.save({ [this.#field]: topic });
    this.restore(client);
  }

  /** Put a client under the topic that its state names. @param {Client} client */
  restore(client) {
    const topic = client.state[this.#field];
    if (topic) this.#members.set(topic, (this.#members.get(topic) ?? new Set()).add(client));
  }

  /** Gives the topic that it had. @param {Client} client */
  leave(client) {
    const topic = client.state[this.#field];
    if (!topic) return undefined;
    const members = this.#members.get(topic);
    members?.delete(client);
    if (!members?.size) this.#members.delete(topic);
    client.save({ [this.#field]: "" });
    return topic;
  }
}
