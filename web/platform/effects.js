// What Python may ask of the page from the first screen on. The rest is in screens/play.js.

import { say, t } from "../i18n.js";
import { loadSettings } from "../settings.js";
import { announce, notify } from "../ui/notices.js";
import { go, rename, visit } from "./address.js";
import { download } from "./download.js";
import { updateNow } from "./offline.js";
import { playSound } from "./sound.js";
import * as storage from "./storage.js";

let toldOfStorage = false;

/** @satisfies {Partial<Py.Effects>} */
export const pageEffects = {
  notify: ({ text }) => notify(say(text)),
  announce: ({ text }) => announce(say(text)),
  ring: () => playSound("alert"),
  vibrate: ({ pattern }) => navigator.vibrate?.(pattern),
  go: (fields) => fields.visit === visit && go(fields.address, fields.replace),
  rename: (fields) => fields.visit === visit && rename(fields.address),
  update_app: updateNow,

  write_document({ name, text, expected }) {
    if (storage.readAfresh(name) !== expected) return;
    if (!storage.write(name, text) && !toldOfStorage) {
      toldOfStorage = true;
      notify(t("storage.unavailable"));
    }
    if (name === "settings") loadSettings();
  },

  // A refusal leaves things as they were.
  persist_storage: () => navigator.storage?.persist?.().catch(() => {}),

  download: ({ name, text, mime }) => download(new File([text], name, { type: mime })),
};
