/** `dama.signaling.Limits`, which explains each field. */
interface Limits {
  connections: number;
  connections_per_ip: number;
  arrivals_per_second: number;
  messages_per_second: number;
  message_burst: number;
  backlog: number;
  backlog_bytes: number;
  hello_seconds: number;
  idle_seconds: number;
  rooms: number;
  rooms_per_ip: number;
  room_seconds: number;
  queue_seconds: number;
  pairings_per_device: number;
  pairings_per_ip: number;
  pairing_seconds: number;
  watchers: number;
}

/** `dama.signaling.ServiceSettings`, as `builder.function` writes it into the deployment. */
interface Settings {
  origins: string[];
  stun_urls: string[];
  turn_urls: string[];
  turn_seconds: number;
  limits: Limits;
}

interface Env {
  ASSETS: Fetcher;
  SIGNALING: DurableObjectNamespace;
  SETTINGS: Settings;
  TURN_SECRET?: string;
  /** Set only on loopback: see cloudflare/local.js. */
  BROTLI_LABEL?: string;
}

type Message = Record<string, unknown>;

type CloseReason = "version" | "replaced" | "busy" | "rate" | "idle" | "malformed" | "unavailable";

/** What a socket keeps in its attachment, and so through hibernation. Times are in seconds. */
interface ClientState {
  network: string;
  /** Empty until the client has said hello. */
  address: string;
  heardAt: number;
  /** Set while the client is the one who waits for a stranger. */
  waiting: { device: string; until: number } | null;
  paired: boolean;
  /** The topic that it watches, and the one whose next change of audience it is to be told of. */
  watches?: string;
  awaits?: string;
  /** Whether it has been told to go. */
  closed: boolean;
  /** What has been sent to the client since it last spoke. */
  backlog: { messages: number; bytes: number };
}
