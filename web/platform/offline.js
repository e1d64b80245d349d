// The page's side of the service worker: offline readiness, and moving to a new release.

import { t } from "../i18n.js";
import { notify } from "../ui/notices.js";

/** The wait doubles with each failure. */
const FIRST_RETRY_MS = 2000;
/** A browser stops a service worker that it thinks idle, even in the middle of a download. */
const REMINDER_MS = 20_000;

const release = document.querySelector("meta[name=release]")?.getAttribute("content") ?? "";

/** True only while every file is known to be on the device. */
export let readyOffline = false;

/** @type {ServiceWorkerRegistration | undefined} */
let registration;
/** Set once the download for offline use may begin. @type {(() => void) | undefined} */
let onChange;
let failures = 0;
let timer = 0;

/**
 * Call this when the player has reached a board or a menu: the download shares their connection.
 * Service workers exist only in a secure context; elsewhere the app simply needs its server.
 * @param {() => void} listener called when `readyOffline` changes, or a new release is ready
 */
export async function keepForOffline(listener) {
  if (!navigator.serviceWorker) return;
  onChange = listener;
  addEventListener("online", lookForNewRelease);
  // Nothing tells a page that its cache was deleted, so look whenever the player comes back.
  addEventListener("focus", check);
  document.addEventListener("visibilitychange", () => document.hidden || check());
  await check();
}

/** Another site on our origin may have a worker whose scope includes ours. */
async function findRegistration() {
  const found = await navigator.serviceWorker?.getRegistration().catch(() => undefined);
  const ours = found?.scope === new URL(".", location.href).href;
  return ours && (found.active || found.waiting || found.installing) ? found : undefined;
}

/** Find out whether the app is on the device, and start whatever download that takes. */
async function check() {
  if (!onChange) return;
  readyOffline = false;
  try {
    registration =
      (await findRegistration()) ?? (await navigator.serviceWorker.register("service-worker.js"));
    registration?.addEventListener("updatefound", followInstallation);
    followInstallation();
    readyOffline = await isComplete();
  } catch (error) {
    console.warn("The app cannot be kept for offline use.", error);
    // Any other error means that the browser's settings forbid it.
    if (error instanceof TypeError) retryLater("offline.failed");
  }
  onChange();
}

/** After a switch, this page's release belongs to the worker that is still waiting. */
async function isComplete() {
  if (!registration?.active) return false;
  const workers = [registration.active, registration.waiting].filter((one) => one !== null);
  for (const worker of workers) {
    // The host no longer has the files of a worker that has a successor.
    const answer = await ask(worker, { type: "check", release, refill: worker === workers.at(-1) });
    if (answer === "complete" || answer === "incomplete") return answer === "complete";
  }
  return false;
}

function followInstallation() {
  const worker = registration?.installing;
  if (!worker) return;
  const isUpdate = Boolean(registration?.active);
  worker.onstatechange = () => {
    if (worker.state === "redundant") {
      retryLater(isUpdate ? "offline.update_failed" : "offline.failed");
    } else {
      worker.onstatechange = check;
      downloaded();
    }
  };
}

function downloaded() {
  failures = 0;
  clearTimeout(timer);
  check();
}

/** One failure is common on a phone, and not worth a word. @param {string} message */
function retryLater(message) {
  later(FIRST_RETRY_MS * 2 ** failures);
  failures += 1;
  if (failures === 2) notify(t(message));
}

/** @param {number} milliseconds */
function later(milliseconds) {
  clearTimeout(timer);
  timer = setTimeout(lookForNewRelease, milliseconds);
}

/** A worker that answers "incomplete" goes on to say how its download ended.
 * @param {ServiceWorker} worker @param {OfflineRequest} request
 * @returns {Promise<OfflineAnswer>} */
function ask(worker, request) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(request, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = (/** @type {MessageEvent<OfflineAnswer>} */ { data }) => {
      resolve(data);
      if (data === "incomplete" && request.refill) later(REMINDER_MS);
      if (data === "refilled") downloaded();
      if (data === "failed") retryLater("offline.failed");
    };
  });
}

/** Browsers look for a new release only on navigation, and an installed app seldom navigates. */
export async function lookForNewRelease() {
  check();
  registration = await findRegistration();
  await registration?.update().catch(() => {}); // offline, most likely
}

async function askForNewRelease() {
  const next = registration?.active && registration.waiting;
  return next ? ask(next, { type: "take over", release, refill: true }) : "unchanged";
}

/** Move to a new release if one is waiting. To be called only between games. */
export async function takeNewRelease() {
  if ((await askForNewRelease()) === "switched") location.reload();
}

/** For a player who asks: a plain reload would bring back the release that is on the device. */
export async function updateNow() {
  await lookForNewRelease();
  const coming = registration?.installing;
  if (coming) await new Promise((done) => coming.addEventListener("statechange", done));
  if (coming?.state === "redundant") notify(t("offline.update_failed"));
  else if ((await askForNewRelease()) === "other tabs") notify(t("load.other_tabs"));
  else location.reload();
}
