// Emscripten's script copies each of the module's 8,500 exports into a variable, for extension
// modules that we never load. The few that a script mentions anywhere else are the ones in use.

const COPYING = /var ([\w$,]+);function assignWasmExports\(wasmExports\)\{([^}]+)\}/;

/**
 * @param {string} script Emscripten's
 * @param {string} loader Pyodide's own, which calls a few exports too
 * @returns {{script: string, isUsed: (exportName: string) => boolean}}
 */
export function trimScript(script, loader) {
  const [copying, variables, assignments] = script.match(COPYING);
  const mentioned = new Set(`${script.replace(copying, "")} ${loader}`.match(/[\w$]+/g));
  /** @param {string} name an export's variable has an underscore before it */
  const isUsed = (name) => mentioned.has(name) || mentioned.has(`_${name}`);

  const kept = assignments.split(";").filter((one) => isUsed(one.match(/Exports\["(.+?)"/)[1]));
  const assigned = new Set(kept.join().match(/[\w$]+/g));
  const declared = variables.split(",").filter((name) => assigned.has(name) || mentioned.has(name));
  const shorter = `var ${declared};function assignWasmExports(wasmExports){${kept.join(";")}}`;
  return { script: script.replace(copying, () => shorter), isUsed };
}
