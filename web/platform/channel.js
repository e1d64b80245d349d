// The one WebRTC data channel to a friend. Any failure is reported as a close, and Python goes on
// over the relay.

/** @type {Call | undefined} */
let call;

class Call {
  #listening = new AbortController();
  #number;
  #tell;

  /** @param {number} number labels this call's events
   * @param {RTCIceServer[]} iceServers @param {Tell} tell */
  constructor(number, iceServers, tell) {
    this.#number = number;
    this.#tell = tell;
    this.peer = new RTCPeerConnection({ iceServers });
    this.channel = this.peer.createDataChannel("dama", { negotiated: true, id: 0 });
    this.#listen();
  }

  #listen() {
    const { peer, channel, fail } = this;
    const until = { signal: this.#listening.signal };
    /** @param {RTCPeerConnectionIceEvent} event */
    const found = ({ candidate }) => candidate?.candidate && this.#pass(candidate, false);
    /** @param {MessageEvent} message */
    const heard = ({ data }) =>
      this.#tell({ type: "channel_text", number: this.#number, text: String(data) });
    const opened = async () =>
      this.#tell({ type: "channel_open", number: this.#number, turn: await this.#usesTurn() });
    const changed = () => peer.connectionState === "failed" && fail();
    peer.addEventListener("icecandidate", found, until);
    peer.addEventListener("connectionstatechange", changed, until);
    channel.addEventListener("open", () => opened().catch(fail), until);
    channel.addEventListener("message", heard, until);
    channel.addEventListener("close", fail, until);
  }

  /** Make our offer, or our answer to theirs. */
  async describe() {
    await this.peer.setLocalDescription();
    const description = this.peer.localDescription;
    this.#pass(description, description?.type === "offer");
  }

  /** @param {string} signal */
  async take(signal) {
    const content = JSON.parse(signal);
    if ("candidate" in content) {
      // One candidate that this browser cannot use leaves the others.
      return this.peer.addIceCandidate(content).catch(() => {});
    }
    await this.peer.setRemoteDescription(content);
    if (content.type === "offer") await this.describe();
  }

  fail = () => this.#tell({ type: "channel_closed", number: this.#number });

  hangUp() {
    this.#listening.abort();
    this.peer.close();
  }

  async #usesTurn() {
    const stats = await this.peer.getStats();
    const all = [...stats.values()];
    const chosen = all.find((entry) => entry.selectedCandidatePairId)?.selectedCandidatePairId;
    const pair = stats.get(chosen) ?? all.find((entry) => entry.selected); // Firefox's way
    const ends = [pair?.localCandidateId, pair?.remoteCandidateId];
    return ends.some((id) => stats.get(id)?.candidateType === "relay");
  }

  /** @param {unknown} content @param {boolean} offer */
  #pass(content, offer) {
    this.#tell({
      type: "channel_signal",
      number: this.#number,
      signal: JSON.stringify(content),
      offer,
    });
  }
}

function close() {
  call?.hangUp();
  call = undefined;
}

/** @satisfies {Partial<Py.Effects>} */
export const channelEffects = {
  open_channel({ number, calls, servers }, tell) {
    close();
    try {
      call = new Call(number, /** @type {RTCIceServer[]} */ (servers), tell);
    } catch {
      return tell({ type: "channel_closed", number }); // WebRTC is missing, or switched off
    }
    if (calls) call.describe().catch(call.fail);
  },
  signal_channel: ({ signal }) => call?.take(signal).catch(call.fail),
  send_on_channel: ({ text }) => call?.channel.readyState === "open" && call.channel.send(text),
  close_channel: close,
};
