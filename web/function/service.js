// The signaling service as a Durable Object. It speaks the protocol of py/dama/signaling.
//
// - A client that breaks a limit or the protocol is told why and hung up on. A message is never
//   dropped quietly, because a player whose socket stays open assumes that nothing was lost.
// - No handler waits for anything, so messages are passed on in the order in which they came.
// - Memory is lost whenever the object hibernates. The constructor rebuilds it from the sockets.

import { DurableObject } from "cloudflare:workers";
import { ConnectionLimiter, networkOf, networkTag, originAllowed } from "./admission.js";
import { Client } from "./client.js";
import { iceServers } from "./ice.js";
import { Matchmaker } from "./matchmaking.js";
import { Rooms } from "./rooms.js";
import { Topics } from "./topics.js";
import * as wire from "./wire.js";

const seconds = () => Date.now() / 1000;

/** @extends {DurableObject<Env>} */
export class SignalingService extends DurableObject {
  #limits = this.env.SETTINGS.limits;
  #limiter = new ConnectionLimiter(this.#limits);
  #matchmaker = new Matchmaker(this.#limits);
  #rooms = new Rooms(this.ctx.storage, this.#limits);
  #watchers = new Topics("watches");
  #casters = new Topics("awaits");
  /** @type {Map<WebSocket, Client>} */
  #clients = new Map();
  /** @type {Map<string, Client>} */
  #addresses = new Map();
  /** @type {Record<string, number>} */
  #turnedAway = {};

  /** @param {DurableObjectState} ctx @param {Env} env */
  constructor(ctx, env) {
    super(ctx, env);
    for (const socket of ctx.getWebSockets()) this.#add(socket, socket.deserializeAttachment());
  }

  /** @param {Request} request */
  async fetch(request) {
    if (new URL(request.url).pathname === "/health") return this.#health();
    if (!originAllowed(request, this.env.SETTINGS.origins)) {
      this.#count("origin");
      return new Response(null, { status: 403 });
    }
    const network = networkOf(request.headers.get("CF-Connecting-IP") ?? "");
    if (!this.#limiter.admits(network, seconds())) {
      this.#count("busy");
      return new Response(null, { status: 429 });
    }
    const [theirs, ours] = Object.values(new WebSocketPair());
    this.ctx.acceptWebSocket(ours);
    const client = this.#add(ours, Client.newState(network, seconds()));
    client.save();
    const timeOut = () => this.#close(client, "idle");
    client.helloTimer = setTimeout(timeOut, this.#limits.hello_seconds * 1000);
    if ((await this.ctx.storage.getAlarm()) === null) await this.#setAlarm();
    return new Response(null, { status: 101, webSocket: theirs });
  }

  /** @param {WebSocket} socket @param {string | ArrayBuffer} text */
  webSocketMessage(socket, text) {
    const client = this.#clients.get(socket);
    if (!client || client.state.closed) return;
    const now = seconds();
    client.noteHeard(now);
    try {
      const message = wire.read(text);
      if (!client.state.address) this.#greet(client, message);
      else if (client.messages.spend(now)) this.#handle(client, message, now);
      else this.#close(client, "rate");
    } catch (error) {
      const malformed = error instanceof wire.ProtocolError;
      this.#close(client, malformed ? "malformed" : "unavailable");
      if (!malformed) throw error;
    }
  }

  /** @param {WebSocket} socket */
  webSocketClose(socket) {
    this.#remove(socket);
    socket.close(1000); // The runtime leaves it to us to answer a close frame.
  }

  /** @param {WebSocket} socket */
  webSocketError(socket) {
    const client = this.#clients.get(socket);
    if (client) this.#close(client, "malformed");
    this.#remove(socket);
  }

  /** Closes silent sockets. A timer could not, since it would keep the object from hibernating. */
  async alarm() {
    const since = seconds() - this.#limits.idle_seconds;
    for (const client of this.#clients.values()) {
      if (client.state.address && client.state.heardAt <= since) this.#close(client, "idle");
    }
    if ([...this.#clients.values()].some(({ state }) => !state.closed)) await this.#setAlarm();
  }

  /** Each alarm is billed as a request, so silent sockets are looked for only now and then. */
  #setAlarm() {
    return this.ctx.storage.setAlarm(Date.now() + (this.#limits.idle_seconds / 2) * 1000);
  }

  #health() {
    const report = {
      healthy: true,
      protocol: wire.VERSION,
      connections: this.#limiter.connections,
      turned_away: this.#turnedAway,
    };
    return Response.json(report, { headers: { "Cache-Control": "no-store" } });
  }

  /** @param {Client} client @param {Message} hello */
  #greet(client, hello) {
    if (hello.v !== wire.VERSION) return this.#close(client, "version");
    const address = wire.addressOf(wire.token(hello.key));
    const older = this.#addresses.get(address);
    if (older) this.#close(older, "replaced");
    clearTimeout(client.helloTimer);
    client.save({ address });
    this.#addresses.set(address, client);
    this.#send(client, { type: "welcome", can: ["broadcast"] });
  }

  /** @param {Client} client @param {Message} message @param {number} now */
  #handle(client, message, now) {
    switch (message.type) {
      case "send": {
        const mail = { type: "mail", by: client.state.address, data: wire.string(message.data) };
        return this.#send(this.#addresses.get(wire.token(message.to)), mail);
      }
      case "ping":
        return this.#send(client, { type: "pong", stamp: wire.number(message.stamp) });
      case "post":
        return this.#post(client, wire.string(message.sign), now);
      case "knock":
        return this.#knock(client, wire.token(message.room), now);
      case "seek":
        return this.#seek(client, wire.token(message.device), now);
      case "ice":
        return this.#send(client, { type: "ice", servers: iceServers(this.env, now) });
      case "cast":
        return this.#cast(
          client,
          wire.addressOf(wire.token(message.key)),
          wire.string(message.data),
        );
      case "watch":
        return this.#watch(client, wire.token(message.topic));
      default:
        throw new wire.ProtocolError("unknown type of message");
    }
  }

  /** A room bears its host's address. Its sign is "open", "closed" or the guest's address.
   * @param {Client} host @param {string} sign @param {number} now */
  #post({ state }, sign, now) {
    if (sign !== "open" && sign !== "closed") wire.token(sign);
    this.#rooms.post(state.address, sign, networkTag(state.network), now);
  }

  /** @param {Client} client @param {string} room @param {number} now */
  #knock(client, room, now) {
    const sign = this.#rooms.sign(room, now);
    let state = sign ?? "unknown";
    if (typeof sign === "string" && wire.isToken(sign)) {
      state = sign === client.state.address ? "open" : "full";
    }
    this.#send(client, { type: "room", state });
  }

  /** @param {Client} client @param {string} device @param {number} now */
  #seek(client, device, now) {
    const waiter = this.#matchmaker.seek(client, device, now);
    if (!waiter) return;
    const [first, second] = [waiter.state.address, client.state.address];
    this.#send(waiter, { type: "paired", peer: second, first: true });
    this.#send(client, { type: "paired", peer: first, first: false });
  }

  /** @param {Client} caster @param {string} topic @param {string} data */
  #cast(caster, topic, data) {
    const text = wire.write({ type: "broadcast", data });
    for (const watcher of this.#watchers.of(topic)) this.#deliver(watcher, text);
    this.#casters.join(caster, topic);
    this.#send(caster, { type: "audience", count: this.#watchers.of(topic).length });
  }

  /** @param {Client} client @param {string} topic */
  #watch(client, topic) {
    const limit = this.#limits.watchers;
    if (client.state.watches !== topic) {
      this.#stopWatching(client);
      if (this.#watchers.of(topic).length < limit) {
        this.#watchers.join(client, topic);
        this.#tellCasters(topic);
      }
    }
    this.#send(client, { type: "watching", admitted: client.state.watches === topic, limit });
  }

  /** @param {Client} client */
  #stopWatching(client) {
    const topic = this.#watchers.leave(client);
    if (topic) this.#tellCasters(topic);
  }

  /** Each hears of one change for each cast, so watchers cannot flood a player.
   * @param {string} topic */
  #tellCasters(topic) {
    for (const caster of this.#casters.of(topic)) {
      this.#casters.leave(caster);
      this.#send(caster, { type: "audience_changed" });
    }
  }

  /** @param {Client | undefined} client @param {Message} message */
  #send(client, message) {
    this.#deliver(client, wire.write(message));
  }

  /** @param {Client | undefined} client @param {string} text */
  #deliver(client, text) {
    if (client && !client.send(text)) this.#close(client, "busy");
  }

  /** @param {WebSocket} socket @param {ClientState} state */
  #add(socket, state) {
    const client = new Client(socket, state, this.#limits);
    this.#clients.set(socket, client);
    this.#limiter.count(state.network, 1);
    if (state.address) this.#addresses.set(state.address, client);
    if (state.waiting) this.#matchmaker.waiter = client;
    this.#watchers.restore(client);
    this.#casters.restore(client);
    return client;
  }

  /** @param {WebSocket} socket */
  #remove(socket) {
    const client = this.#clients.get(socket);
    if (!client) return;
    this.#stopServing(client);
    this.#clients.delete(socket);
    this.#limiter.count(client.state.network, -1);
  }

  /** The socket stays open until the other end closes too, and counts against the limits meanwhile.
   * @param {Client} client @param {CloseReason} reason */
  #close(client, reason) {
    if (client.state.closed) return;
    this.#stopServing(client);
    this.#count(reason);
    wire.sayGoodbye(client.socket, reason);
  }

  /** @param {Client} client */
  #stopServing(client) {
    clearTimeout(client.helloTimer);
    this.#addresses.delete(client.state.address);
    this.#matchmaker.forget(client);
    client.save({ address: "", waiting: null, closed: true });
    this.#casters.leave(client);
    this.#stopWatching(client);
  }

  /** @param {CloseReason | "origin"} reason */
  #count(reason) {
    this.#turnedAway[reason] = (this.#turnedAway[reason] ?? 0) + 1;
  }
}
