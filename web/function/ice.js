// The STUN and TURN servers that a browser should try, with TURN credentials that expire.

import { createHmac, randomBytes } from "node:crypto";

/** A value for `RTCConfiguration.iceServers`, in the scheme of coturn's `use-auth-secret`.
 * @param {Env} env @param {number} now */
export function iceServers({ SETTINGS, TURN_SECRET = "" }, now) {
  const { stun_urls, turn_urls, turn_seconds } = SETTINGS;
  const servers = [];
  if (stun_urls.length) servers.push({ urls: stun_urls });
  if (turn_urls.length) {
    const username = `${Math.floor(now) + turn_seconds}:${randomBytes(4).toString("hex")}`;
    const credential = createHmac("sha1", TURN_SECRET).update(username).digest("base64");
    servers.push({ urls: turn_urls, username, credential });
  }
  return servers;
}
