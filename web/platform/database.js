// The archive's IndexedDB database: one store of entries, by key. Only Python knows what they mean.

import { promisifyRequest } from "idb-keyval";

const [NAME, VERSION, STORE] = ["dama-archive", 1, "games"];

/** @type {Promise<IDBDatabase> | null} */
let connection = null;

async function connect() {
  const request = indexedDB.open(NAME, VERSION);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  const database = await promisifyRequest(request);
  // A newer release in another tab must be able to upgrade it, and Safari closes it unasked.
  database.onversionchange = database.onclose = () => {
    database.close();
    connection = null;
  };
  return database;
}

/**
 * Do some work in one transaction, which no other tab can come between. iOS cuts the connection of
 * a page in the background without a word, so after a failure we try once more on a new one.
 * @template T
 * @param {IDBTransactionMode} mode @param {(store: IDBObjectStore) => Promise<T>} work
 * @returns {Promise<T>} once the work is committed
 */
async function transact(mode, work, mayRetry = true) {
  try {
    connection ??= connect();
    const transaction = (await connection).transaction(STORE, mode);
    // Its "error" event comes before it knows the cause, so wait for the abort that follows.
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const [result] = await Promise.all([work(transaction.objectStore(STORE)), committed]);
    return result;
  } catch (error) {
    connection?.then((database) => database.close()).catch(() => {}); // it may never have opened
    connection = null;
    if (mayRetry) return transact(mode, work, false);
    throw failureOf(error);
  }
}

/** @param {unknown} error @returns {Failure} */
function failureOf(error) {
  const name = error instanceof Error ? error.name : "";
  if (name === "QuotaExceededError") return "full";
  if (name === "VersionError") return "newer";
  const absent = error instanceof TypeError || error instanceof ReferenceError;
  return absent || /Security|NotAllowed/.test(name) ? "denied" : "damaged";
}

/** JSON, whatever damage the entry has. @param {unknown} entry */
function textOf(entry) {
  try {
    return JSON.stringify(entry ?? null);
  } catch {
    return "null";
  }
}

/** @param {IDBObjectStore} store @param {string[]} keys */
async function read(store, keys) {
  const entries = await Promise.all(keys.map((key) => promisifyRequest(store.get(key))));
  return entries.map((entry) => (entry === undefined ? null : textOf(entry)));
}

/** @satisfies {Partial<Py.Requests>} */
export const databaseRequests = {
  read_entries: ({ keys }) => transact("readonly", (store) => read(store, keys)),

  list_entries: ({ after, limit }) =>
    transact("readonly", async (store) => {
      const range = IDBKeyRange.lowerBound(after ?? "", true);
      const [keys, entries] = await Promise.all([
        promisifyRequest(store.getAllKeys(range, limit)),
        promisifyRequest(store.getAll(range, limit)),
      ]);
      return keys.map((key, at) => /** @type {[string, string]} */ ([key, textOf(entries[at])]));
    }),

  write_entries: ({ writes }) =>
    transact("readwrite", async (store) => {
      const keys = writes.map(({ key }) => key);
      const found = await read(store, keys);
      if (writes.some(({ expected }, at) => expected !== found[at])) return false;
      for (const { key, text } of writes) {
        if (text === null) store.delete(key);
        else store.put(JSON.parse(text), key);
      }
      return true;
    }),
};
