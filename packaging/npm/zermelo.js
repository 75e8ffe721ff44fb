#!/usr/bin/env node
// The command, under Node. It works in a thread, since only that can be given a deep stack on every system.
import { Worker } from "node:worker_threads";

const thread = new Worker(new URL("thread.js", import.meta.url), {
  argv: process.argv.slice(2),
  resourceLimits: { stackSizeMb: 512 },
  // The module writes to the descriptors itself, and Node's own streams would make those non-blocking.
  stdout: true,
  stderr: true,
});
thread.on("exit", (code) => (process.exitCode = code));
