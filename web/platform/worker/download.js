// The worker's large downloads: where each is asked for, and how far they have got.

import { stored } from "./release-file.js";

/** @typedef {{name: string, size: number, weight: number}} Download `weight` is its size as sent */

const { brotliRoute } = /** @type {{brotliRoute: string}} */ (BUILD_CONFIG);
const plainFetch = fetch;

/** The page names the worker so when a service worker answers for it. */
const behindServiceWorker = self.name === "cached";

/** @param {string} name */
export const beside = (name) => new URL(name, import.meta.url).href;

/** @param {string} url */
export async function fetchOrThrow(url) {
  const response = await plainFetch(url);
  if (!response.ok) throw new TypeError(`${response.status} for ${url}`);
  return response;
}

/** The function's route for Brotli fails once its quota is spent. Its plain assets never do.
 * @template Result @param {Download} download @param {(url: string) => Promise<Result>} get */
export function fromBestSource({ name }, get) {
  if (!brotliRoute || behindServiceWorker) return get(beside(name));
  return get(beside(`../${brotliRoute}assets/${name}`)).catch(() => get(beside(name)));
}

export class Progress {
  /** The part of each download that has arrived. @type {Map<Download, number>} */
  #arrived;
  #onProgress;
  #onError;
  #counting = false;

  /** @param {Download[]} downloads @param {(share: number) => void} onProgress
   * @param {(error: unknown) => void} onError called when a body is cut short */
  constructor(downloads, onProgress, onError) {
    this.#arrived = new Map(downloads.map((download) => [download, 0]));
    this.#onProgress = onProgress;
    this.#onError = onError;
  }

  /** Resolves to the response, unread. @param {Download} download */
  async fetch(download) {
    const [response, onDevice] = await Promise.all([
      fromBestSource(download, fetchOrThrow),
      behindServiceWorker && stored(beside(download.name)),
    ]);
    // Counting copies every byte, which a start from the device should not wait for.
    if (onDevice) this.#arrived.set(download, 1);
    else this.#count(download, response.clone()).catch(this.#onError);
    return response;
  }

  /** A script's bytes cannot be watched, so it counts once it is all here.
   * @param {Download} download */
  async import(download) {
    const module = await fromBestSource(download, (url) => import(url));
    this.#note(download, 1);
    return module;
  }

  /** @param {Download} download @param {Response} response */
  async #count(download, response) {
    this.#counting = true;
    const reader = response.body?.getReader();
    let received = 0;
    for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
      received += part.value.length;
      this.#note(download, received / download.size);
    }
  }

  /** @param {Download} download @param {number} part */
  #note(download, part) {
    this.#arrived.set(download, part);
    let [done, total] = [0, 0];
    for (const [{ weight }, arrived] of this.#arrived) {
      done += weight * arrived;
      total += weight;
    }
    if (this.#counting) this.#onProgress(done / total);
  }
}
