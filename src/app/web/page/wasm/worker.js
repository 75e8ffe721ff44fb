// Answers the page's requests with the solver's module. base/platform/wasm/host.js says what that asks of this script.
import createSolver from "./solver.js";

/** @type {Promise<Solver>} */
let starting;

/** @param {WebAssembly.Module} compiled */
const start = (compiled) =>
  createSolver({
    stackBytes: 512 << 10, // about what a browser gives a worker
    onProgress: (progress) => postMessage({ progress }),
    instantiateWasm: (imports, done) => WebAssembly.instantiate(compiled, imports).then(done, crash),
  });

/** @param {unknown} cause */
const crash = (cause) => postMessage({ crash: String(cause) });

/** @param {string[]} texts */
async function answer(texts) {
  const solver = await starting;
  const [action, body] = texts.map((text) => solver.stringToNewUTF8(text));
  if (!action || !body) throw new Error("there is no memory left for the request");
  postMessage({ answer: solver.UTF8ToString(solver._zermelo_answer(action, body)) });
  for (const text of [action, body]) solver._free(text);
}

onmessage = ({ data }) => {
  if (data.compiled) starting = start(data.compiled);
  else answer([data.action, data.body]).catch(crash);
};
