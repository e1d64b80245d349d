// Finds one file of a release, exactly as it was built, with as little downloading as possible.

/** @typedef {{path: string, hash: string, sources: string[]}} ReleaseFile `hash` is its SHA-256 */

/** The file from the oldest cache that has it. Plain HTTP has no caches, and a user may deny them.
 * @param {string} url */
export const stored = async (url) =>
  self.caches?.match(url, { ignoreVary: true }).catch(() => undefined);

/** @param {Response} response */
async function hashOf(response) {
  const digest = await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer());
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A page may have come as a text file, or by a redirect, and neither could be opened.
 * @param {string} path @param {Response} response */
function openable(path, response) {
  if (!path.endsWith(".html")) return response;
  const headers = new Headers(response.headers);
  headers.set("Content-Type", "text/html; charset=utf-8");
  return new Response(response.body, { headers });
}

/** The hash makes it safe to take whatever the browser has, however stale it seems.
 * @param {ReleaseFile} file */
export async function obtain({ path, hash, sources }) {
  const attempts = [
    () => stored(path),
    ...sources.map((source) => () => fetch(source, { cache: "force-cache" })),
    () => fetch(sources[sources.length - 1], { cache: "reload" }),
  ];
  for (const attempt of attempts) {
    try {
      const response = await attempt();
      if (response?.ok && (await hashOf(response)) === hash) return openable(path, response);
    } catch {
      // The connection broke, which the next attempt may survive.
    }
  }
  throw new Error(`${path} did not arrive as it was built.`);
}
