import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import assert from "node:assert/strict";
import { chromium, firefox } from "playwright-core";

const program = resolve(process.env.ZERMELO ?? "build/zermelo");
const env = { ...process.env, XDG_CACHE_HOME: join(dirname(program), "tests", "cache") };

export const zermelo = (...words) => execFileSync(program, words, { env, encoding: "utf8", stdio: "pipe" });

export function temporaryFile(t, name, text) {
  const folder = mkdtempSync(join(tmpdir(), "zermelo-"));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/** Starts `zermelo explore`, which must end cleanly on Ctrl-C when the test does. */
export const explore = (t, ...words) => start(t, [...words, "--no-browser"], env);

/** The same with a stand-in for the browser. `given` is the address that it was started with. */
export async function exploreInBrowser(t) {
  const browser = temporaryFile(t, "browser", '#!/bin/sh\necho "$@" >"$0.part" && mv "$0.part" "$0.address"\n');
  chmodSync(browser, 0o700);
  const explorer = await start(t, [], { ...env, BROWSER: browser });
  while (!existsSync(`${browser}.address`)) await pause(10);
  return { ...explorer, given: readFileSync(`${browser}.address`, "utf8").trim() };
}

async function start(t, words, env) {
  const child = spawn(program, ["explore", ...words], { env, stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(child, "exit");
  const stop = async () => {
    child.kill("SIGINT");
    assert.deepEqual(await ended, [0, null]);
  };
  t.after(stop);
  const [printed] = await Promise.race([once(child.stdout, "data"), ended]);
  const [address, port, token] = String(printed).match(/http:\/\/127\.0\.0\.1:(\d+)\/#token=(\w+)/);
  const send = (path, { method = "POST", headers = { "X-Token": token }, body = "{}" } = {}) =>
    new Promise((done, fail) => {
      const sent = request({ host: "127.0.0.1", port, path, method, headers, agent: false }, async (response) => {
        const text = Buffer.concat(await response.toArray()).toString();
        done({ status: response.statusCode, text });
      });
      sent.on("error", fail).end(method === "GET" ? undefined : body);
    });
  const ask = async (action, body = {}) =>
    JSON.parse((await send(`/api/${action}`, { body: JSON.stringify(body) })).text);
  return { address, port, token, send, ask, stop };
}

const installed = (...names) =>
  process.env.PATH.split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);

export function launch() {
  if (process.env.PAGE_BROWSER === "firefox")
    return firefox.launch({ channel: "moz-firefox", executablePath: installed("firefox-esr", "firefox") });
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? installed("chromium", "chromium-browser", "google-chrome"),
    args: ["--disable-quic"],
  });
}

/** Compiles C++ with warnings as errors, and gives what it prints for an input. */
export function compiled(t, source) {
  const file = temporaryFile(t, "made.cpp", source);
  execFileSync("g++", ["-std=c++17", "-Wall", "-Werror", file, "-o", `${file}.out`]);
  return (input = "") => execFileSync(`${file}.out`, { input, encoding: "utf8" });
}
