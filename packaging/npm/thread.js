// Runs the module's `main`. base/platform/wasm/host.js says what it asks of this script.
import { createHash } from "node:crypto";
import { readFileSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { isatty } from "node:tty";
import createSolver from "./solver.js";

const LIMIT = 3; // the exit code

const wasmBinary = readFileSync(new URL("solver.wasm", import.meta.url));
const solver = {
  wasmBinary,
  thisProgram: "zermelo",
  arguments: process.argv.slice(2),
  stackBytes: 64 << 20,
  isTerminal: isatty,
  buildNumber: () => createHash("sha1").update(wasmBinary).digest().readUIntBE(0, 6),
  preRun: [() => Object.assign(solver.ENV, { HOME: "", TMPDIR: tmpdir() }, process.env)],
  onExit: (code) => process.exit(code),
};
try {
  await createSolver(solver);
} catch (error) {
  writeSync(2, `error: the work failed, through a fault in Zermelo or a lack of resources: ${error}\n`);
  process.exit(LIMIT);
}
