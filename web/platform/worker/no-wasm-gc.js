// On iOS 18, WebKit's wasm-gc crashes the tab (pyodide/pyodide#5428, #5670). Pyodide has two small
// modules that use it, and does without them when they fail to compile. So here they do.
//
// Pyodide compiles the first as soon as it is imported, so this must be imported before it.

const GC_MODULE_EXPORTS = /Jsv_GetError_import|trampoline_call/;

/** An iPad calls itself a Mac, and a worker cannot ask whether the screen takes touches. So this
 * includes Safari on a Mac. No browser on iOS writes "Chrome/" or "Firefox/" unless told to. */
function mayBeIos() {
  const { userAgent, platform } = navigator;
  if (/iPhone|iPad|iPod/.test(`${userAgent} ${platform}`)) return true;
  return userAgent.includes("Macintosh") && !/Chrome\/|Firefox\//.test(userAgent);
}

/** @template {AllowSharedBufferSource} Bytes @param {Bytes} bytes */
function refuseGc(bytes) {
  if (GC_MODULE_EXPORTS.test(new TextDecoder().decode(bytes))) {
    throw new WebAssembly.CompileError("wasm-gc is not safe on this device");
  }
  return bytes;
}

if (mayBeIos()) {
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (bytes) => compile(refuseGc(bytes));
  WebAssembly.Module = new Proxy(Module, {
    construct: (_, [bytes]) => new Module(refuseGc(bytes)),
  });
}
