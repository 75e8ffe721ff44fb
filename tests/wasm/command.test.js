// The command, as `npm pack` makes it and npm installs it.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { dirname, join, resolve } from "node:path";
import test from "node:test";
import { temporaryFile } from "../app/web/support.js";

const RULES = "state n: int\r\nmove take(k in 1..2) if k <= n: n -= k\r\nmain:\r\n    print(outcome(read_int()))\r\n";

test("the packed command solves a user's file, reads its input, and says what it leaves out", (t) => {
  const cwd = dirname(temporaryFile(t, "take.game", RULES));
  const npm = (...words) => execFileSync("npm", [...words, "--silent"], { cwd, encoding: "utf8" }).trim();
  npm("install", "--offline", "--prefix", cwd, join(cwd, npm("pack", resolve("build/wasm"))));
  const env = { ...process.env, XDG_CACHE_HOME: cwd };
  const zermelo = (words, input = "") =>
    spawnSync(join(cwd, "node_modules/.bin/zermelo"), words, { cwd, env, input, encoding: "utf8" });

  assert.equal(JSON.parse(zermelo(["solve", "kayles", "7", "--json"]).stdout).grundy, 2);
  assert.equal(zermelo(["run", "take.game"], "3000").stdout, "lose\n");
  for (const [words, status, message] of [
    [["solve", "missing.game"], 2, /cannot read missing.game/],
    [["build", "nim", "-o", "nim.ztb"], 2, /leaves out 'build'.*install/s],
    [["solve", "connect", "-p", "rows=6", "-p", "cols=7", "--time-limit", "1"], 3, /time limit/],
  ]) {
    const { status: got, stderr } = zermelo(words);
    assert.equal(got, status);
    assert.match(stderr, message);
  }
});
