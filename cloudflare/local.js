// `node local.js FOLDER PORT` runs a deployment that builder.function has prepared, on loopback,
// in workerd. Unlike `wrangler dev`, it asks nothing of any other machine.

import { join } from "node:path";
import { createInterface } from "node:readline";
import { Miniflare } from "miniflare";
import { unstable_getMiniflareWorkerOptions as readOptions } from "wrangler";

/** Workerd writes an error and a native stack for every broken frame. Each error is told once.
 * @param {NodeJS.ReadableStream} output @param {NodeJS.ReadableStream} errors */
function passOnLog(output, errors) {
  const told = new Set();
  output.pipe(process.stdout);
  createInterface(errors).on("line", (line) => {
    if (line.startsWith("stack: ") || told.has(line)) return;
    told.add(line);
    console.error(line);
  });
}

const [folder, port] = process.argv.slice(2);
const { workerOptions, main } = readOptions(join(folder, "wrangler.json"));
const runtime = new Miniflare({
  ...workerOptions,
  modules: [{ type: "ESModule", path: String(main) }],
  modulesRoot: folder,
  bindings: {
    ...workerOptions.bindings,
    TURN_SECRET: process.env.DAMA_TURN_SECRET ?? "",
    // Miniflare recodes "br" as whatever the browser lists first, which is gzip. It leaves this
    // spelling alone, and to a browser the two are the same.
    BROTLI_LABEL: "BR",
  },
  durableObjectsPersist: join(folder, "storage"),
  host: "127.0.0.1",
  port: Number(port),
  handleRuntimeStdio: passOnLog,
  cf: false, // or else it fetches sample data from Cloudflare
});

try {
  console.log(`Dama is at ${await runtime.ready}`);
} catch (error) {
  console.error(`the function did not start: ${error instanceof Error ? error.message : error}`);
  process.exit(1);
}
