// The functions of host.hpp, as an Emscripten library. Each asks the script that made the module.
/* global addToLibrary, Module, UTF8ToString */
addToLibrary({
  stack_bytes: () => Module.stackBytes,
  is_a_terminal: (descriptor) => Module.isTerminal?.(descriptor) ?? false,
  build_number: () => Module.buildNumber?.() ?? 0,
  report_progress__deps: ["$UTF8ToString"],
  report_progress__sig: "vp",
  report_progress: (text) => Module.onProgress(UTF8ToString(text)),
  user_number: () => globalThis.process?.geteuid?.() ?? 0,
});
