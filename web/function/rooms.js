// The signs on invites' rooms. They outlive sockets and deployments, so they are kept in SQLite.
//
// The free plan counts rows read, so no query here scans the table, and its size is kept aside.

const SCHEMA = `
  CREATE TABLE IF NOT EXISTS rooms (
    address TEXT PRIMARY KEY, sign TEXT NOT NULL, network TEXT NOT NULL, posted REAL NOT NULL
  );
  CREATE INDEX IF NOT EXISTS rooms_by_age ON rooms (posted);
  CREATE INDEX IF NOT EXISTS rooms_by_network ON rooms (network, posted);`;
const DROP_EXPIRED = "DELETE FROM rooms WHERE posted <= ? RETURNING 1";
const DROP_NETWORKS_SURPLUS = `
  DELETE FROM rooms WHERE rowid IN (
    SELECT rowid FROM rooms WHERE network = ? ORDER BY posted DESC, rowid DESC LIMIT -1 OFFSET ?
  ) RETURNING 1`;
const DROP_OLDEST = `
  DELETE FROM rooms WHERE rowid IN (SELECT rowid FROM rooms ORDER BY posted, rowid LIMIT ?)
  RETURNING 1`;
const RENEW = "UPDATE rooms SET sign = ?, posted = ? WHERE address = ? RETURNING 1";
const INSERT = "INSERT INTO rooms VALUES (?, ?, ?, ?) RETURNING 1";

export class Rooms {
  #storage;
  #limits;

  /** @param {DurableObjectStorage} storage @param {Limits} limits */
  constructor(storage, limits) {
    this.#storage = storage;
    this.#limits = limits;
    storage.sql.exec(SCHEMA);
  }

  /** A network that has its share of rooms gives up its own oldest, and not another's.
   * @param {string} address @param {string} sign @param {string} network @param {number} now */
  post(address, sign, network, now) {
    if (this.#change(RENEW, sign, now, address)) return;
    const { rooms, rooms_per_ip, room_seconds } = this.#limits;
    let size = Number(this.#storage.kv.get("rooms") ?? 0);
    size -= this.#change(DROP_EXPIRED, now - room_seconds);
    size += this.#change(INSERT, address, sign, network, now);
    size -= this.#change(DROP_NETWORKS_SURPLUS, network, rooms_per_ip);
    if (size > rooms) size -= this.#change(DROP_OLDEST, size - rooms);
    this.#storage.kv.put("rooms", size);
  }

  /** @param {string} address @param {number} now */
  sign(address, now) {
    const query = "SELECT sign FROM rooms WHERE address = ? AND posted > ?";
    const [row] = this.#storage.sql.exec(query, address, now - this.#limits.room_seconds).toArray();
    return row?.sign;
  }

  /** Gives the number of rows changed. @param {string} query @param {(string | number)[]} values */
  #change(query, ...values) {
    return this.#storage.sql.exec(query, ...values).toArray().length;
  }
}
