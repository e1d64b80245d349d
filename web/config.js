// What the build knows and the page needs.

/** `signaling` is the online service's URL; empty means this page's own origin. */
export const config =
  /** @type {{worker: string, messages: Record<string, string[]>, signaling: string}} */ (
    BUILD_CONFIG
  );

/** The address of a file that the build put beside the scripts. @param {string} name */
export const asset = (name) => new URL(name, import.meta.url);

export const hasService = config.signaling !== "none";

export function socketAddress() {
  const base = config.signaling ? config.signaling.replace(/\/?$/, "/") : location.href;
  return new URL("signal", base).href.replace(/^http/, "ws");
}
