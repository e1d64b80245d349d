// Keeps the app on the device. Each release has a cache of its own, and a lookup tries the oldest
// cache first. So a new release lies unused behind the old one, and deleting that is the switch.
//
// The switch does not wait for the new worker to activate, as Workbox's does. In Chromium, a request
// at the wrong instant puts that off for minutes, by when a game may have begun.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { release, hashes } = /** @type {{release: string, hashes: Record<string, string>}} */ (
  BUILD_CONFIG
);
const { scope } = worker.registration;
/** Other sites may share our origin, and with it our caches. */
const PREFIX = `dama ${scope} `;

/** @param {string} url */
const stored = (url) => caches.match(url, { ignoreVary: true }).catch(() => undefined);

/** @param {string} path @param {string} integrity */
async function obtain(path, integrity) {
  const namedByContent = path.startsWith("assets/");
  const response =
    (namedByContent && (await stored(path))) ||
    (await fetch(path, { integrity, cache: namedByContent ? "default" : "no-cache" }));
  // Some hosts redirect index.html to its folder, and a page cannot be opened from a redirect.
  return response.redirected ? new Response(response.body, response) : response;
}

/** One file at a time, to leave the network to the game. A broken download resumes where it was. */
async function download() {
  const cache = await caches.open(PREFIX + release);
  for (const [path, integrity] of Object.entries(hashes)) {
    if (!(await cache.match(path))) await cache.put(path, await obtain(path, integrity));
  }
}

/** The oldest goes last, since it hides the unfinished downloads that may lie between it and us.
 * @returns {Promise<Takeover>} */
async function takeOver() {
  const names = (await caches.keys()).filter((name) => name.startsWith(PREFIX));
  const older = names.slice(0, Math.max(0, names.indexOf(PREFIX + release)));
  for (const name of older.reverse()) await caches.delete(name);
  return older.length ? "switched" : "unchanged";
}

/** A page that is between games has asked for the switch. Another tab may be in the middle of one,
 * and the page that asked may have closed since.
 * @param {ExtendableMessageEvent} request */
async function takeOverIfAlone({ source, ports: [answer] }) {
  const asker = /** @type {Client | null} */ (source);
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const alone = pages.every(({ id, url }) => id === asker?.id || !url.startsWith(scope));
  answer.postMessage(alone ? await takeOver() : "other tabs");
}

/** @param {Request} request */
async function respond(request) {
  const path = new URL(request.url).pathname.replace(/\/$/, "/index.html");
  return (await stored(worker.location.origin + path)) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(download()));
worker.addEventListener("message", (event) => event.waitUntil(takeOverIfAlone(event)));
// Browsers activate a worker on a first visit, and once every tab of the last one has closed.
worker.addEventListener("activate", (event) => {
  event.waitUntil(takeOver().then(() => worker.clients.claim()));
});
worker.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(scope)) event.respondWith(respond(event.request));
});
