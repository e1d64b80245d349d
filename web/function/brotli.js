// Sends the site's large files as the build compressed them. Cloudflare's asset server would
// ignore those copies, and compress the plain ones itself, far less tightly.

/** The page asks here first, and for the plain asset if this fails: see worker/download.js. */
export const BROTLI_ROUTE = "/brotli/assets/";

/** @type {Record<string, string | undefined>} */
const TYPES = { js: "text/javascript", wasm: "application/wasm" };

/** Cloudflare rewrites the request's own header. @param {Request} request */
function acceptsBrotli({ cf }) {
  const offers = String(cf?.clientAcceptEncoding ?? "")
    .toLowerCase()
    .replaceAll(" ", "");
  return offers.split(",").some((offer) => /^br(;|$)/.test(offer) && !/q=0[0.]*$/.test(offer));
}

/** @param {Request} request @param {Env} env */
export async function sendBrotli(request, env) {
  const plain = new URL(request.url);
  plain.pathname = plain.pathname.replace(BROTLI_ROUTE, "/assets/");
  const type = TYPES[plain.pathname.slice(plain.pathname.lastIndexOf(".") + 1)];
  if (!type || !acceptsBrotli(request)) return env.ASSETS.fetch(new Request(plain, request));

  plain.pathname += ".br";
  const copy = await env.ASSETS.fetch(plain, { method: request.method });
  if (!copy.ok) return copy;
  return new Response(copy.body, {
    encodeBody: "manual",
    headers: {
      "Cache-Control": "public, max-age=31536000, immutable, no-transform",
      "Content-Encoding": env.BROTLI_LABEL ?? "br",
      "Content-Type": type,
      Vary: "Accept-Encoding",
      "X-Content-Type-Options": "nosniff",
    },
  });
}
