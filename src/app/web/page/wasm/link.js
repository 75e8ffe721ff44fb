// The link to the solver as a Web Worker. A worker at work hears nothing, so to cancel is to end it and start another.

/** @type {WebAssembly.Module} */
let compiled;
/** @type {Worker | undefined} */
let worker;
/** Settles the request that the worker has. @type {((answer: Sent) => void) | undefined} */
let settle;
let progress = "";

export async function connect() {
  const response = await fetch("solver.wasm");
  if (!response.ok) throw new Error(`solver.wasm could not be loaded: ${response.status} ${response.statusText}`);
  compiled = await WebAssembly.compile(await response.arrayBuffer()); // whatever type the server calls it
}

/** @param {Sent} answer */
function finish(answer) {
  settle?.(answer);
  [settle, progress] = [undefined, ""];
}

/** @param {Fault} error */
function endWorker(error) {
  worker?.terminate();
  worker = undefined;
  finish({ error });
}

/** @param {string} cause */
const crash = (cause) =>
  endWorker({
    kind: "limit",
    text: `error: the solver has stopped: ${cause}\n  hint: Zermelo for Linux has more memory and a deeper stack`,
  });

function startWorker() {
  const started = new Worker("worker.js", { type: "module" });
  started.onerror = (event) => crash(event.message ?? "its script could not be loaded");
  started.onmessage = ({ data }) => {
    if (started !== worker) return;
    if ("progress" in data) progress = data.progress;
    else if ("crash" in data) crash(data.crash);
    else finish(JSON.parse(data.answer));
  };
  started.postMessage({ compiled });
  return started;
}

/**
 * A new request cancels the one before it.
 * @param {string} action
 * @param {string} body
 * @returns {Promise<Sent>}
 */
export async function send(action, body) {
  if (action === "progress") return { progress };
  if (settle) endWorker({ kind: "cancelled", text: "" });
  if (action === "cancel") return {};
  worker ??= startWorker();
  worker.postMessage({ action, body });
  return new Promise((resolve) => (settle = resolve));
}
