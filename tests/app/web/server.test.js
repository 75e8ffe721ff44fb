import assert from "node:assert/strict";
import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import test from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { explore, exploreInBrowser, temporaryFile, zermelo } from "./support.js";

const gameOf = (rules, params = {}) => ({ name: "t.game", rules, params, misere: false });
const TAKE = "param most = 2\nstate n: int = 7\nmove take(k in 1..most) if k <= n: n -= k\n";
const ENDLESS = "state n: int = 1\nmove spin:\n    while n > 0: n = n % 5 + 1\n";

test("it listens on loopback only, and shares its port with nobody", async (t) => {
  const { port } = await explore(t);
  const hex = Number(port).toString(16).toUpperCase().padStart(4, "0");
  const sockets = ["tcp", "tcp6"].flatMap((name) => {
    try {
      return readFileSync(`/proc/net/${name}`, "utf8")
        .split("\n")
        .map((line) => line.trim().split(/\s+/));
    } catch {
      return []; // no IPv6
    }
  });
  const listening = sockets.filter((row) => row[3] === "0A" && row[1].endsWith(`:${hex}`));
  assert.deepEqual(
    listening.map((row) => row[1]),
    [`0100007F:${hex}`],
  );
  assert.throws(() => zermelo("explore", "--no-browser", "--port", port), { status: 2, message: /cannot listen/ });
});

test("a foreign Host or Origin, a missing token and a large body are refused", async (t) => {
  const { send, token, port } = await explore(t);
  const status = async (headers, more) =>
    (await send("/api/start", { headers: { "X-Token": token, ...headers }, ...more })).status;
  assert.equal(await status({}), 200);
  assert.equal(await status({ Host: `localhost:${port}`, Origin: `http://localhost:${port}` }), 200);
  for (const Host of ["game.example", `127.0.0.1.example:${port}`]) {
    assert.equal(await status({ Host }), 403);
    assert.equal((await send("/", { method: "GET", headers: { Host } })).status, 403);
  }
  for (const Origin of ["http://game.example", "null", "http://127.0.0.1:1"])
    assert.equal(await status({ Origin }), 403);
  for (const wrong of ["", token.slice(1), `${token}0`]) assert.equal(await status({ "X-Token": wrong }), 403);
  assert.equal(await status({ "Content-Length": 9 << 20 }, { body: "" }), 413);
  assert.equal(await status({ "Transfer-Encoding": "chunked" }), 411);
  assert.doesNotMatch((await send("/", { method: "GET" })).text, new RegExp(token));
  for (const path of ["/../README.md", "/api/start", "/types.d.ts"])
    assert.equal((await send(path, { method: "GET" })).status, 404);
});

test("the browser is started with a code that works once, and never with the token", async (t) => {
  const { send, token, given } = await exploreInBrowser(t);
  assert.ok(!given.includes(token));
  const [, code] = given.match(/#code=(\w+)$/);
  const enter = (body, headers = {}) => send("/api/enter", { headers, body });
  assert.equal((await send("/api/start", { headers: { "X-Token": code } })).status, 403);
  for (const wrong of ["", code.slice(1), token]) assert.equal((await enter(wrong)).status, 403);
  assert.equal((await enter(code, { Origin: "http://game.example" })).status, 403);
  assert.deepEqual(await enter(code), { status: 200, text: token });
  for (const again of [code, ""]) assert.equal((await enter(again)).status, 403);
});

test("it reads and writes only the file that it was given", async (t) => {
  const file = temporaryFile(t, "real.game", TAKE);
  const other = temporaryFile(t, "other.txt", "3");
  chmodSync(file, 0o640);
  symlinkSync(file, `${file}.link.game`);
  const { ask } = await explore(t, `${file}.link.game`);
  assert.equal((await ask("values", { game: gameOf(TAKE, { most: `@${other}` }) })).error.kind, "input");
  await ask("values", { game: gameOf(`${TAKE}# edited\n`) });
  assert.equal(readFileSync(file, "utf8"), TAKE);
  assert.deepEqual(await ask("save", { rules: "# new\n", base: TAKE, name: other, path: other }), {});
  assert.deepEqual([readFileSync(file, "utf8"), readFileSync(other, "utf8")], ["# new\n", "3"]);
  assert.ok(lstatSync(`${file}.link.game`).isSymbolicLink());
  assert.equal(statSync(file).mode & 0o777, 0o640);
  writeFileSync(file, "# from another editor\n");
  assert.deepEqual(await ask("save", { rules: "# newer\n", base: "# new\n" }), { conflict: "# from another editor\n" });
  assert.equal(readFileSync(file, "utf8"), "# from another editor\n");
  assert.match((await (await explore(t, "nim")).ask("save", { rules: "" })).error.text, /writes none/);
});

test("faulty requests, and faulty or endless rules, leave it answering", async (t) => {
  const { ask, send } = await explore(t, "nim", "--time-limit", "5", "--memory", "200M");
  for (const body of ["", "[", "[]", '{"game": 3}', "[".repeat(100000), '{"game": {"rules": 1}}'])
    assert.equal(JSON.parse((await send("/api/values", { body })).text).error.kind, "input");
  assert.equal(
    (await ask("values", { game: gameOf("state n: int = 1\nmove m: n = 1 // (n - 1)\n") })).error.errors[0].line,
    2,
  );
  assert.match((await ask("values", { game: gameOf(ENDLESS) })).error.text, /time limit/);
  assert.equal((await ask("values", { game: gameOf("state n: int = 1\nmove up: n += 1\n") })).error.kind, "limit");
  const stuck = ask("values", { game: gameOf(ENDLESS) });
  while (!(await ask("progress")).progress) await pause(10);
  assert.equal((await ask("values", { game: gameOf(TAKE), position: "9" })).value.outcome, "lose");
  assert.equal((await stuck).error.kind, "cancelled");
});

test("a heap of 10^18 keeps its digits and gets its winning move", async (t) => {
  const { ask } = await explore(t, "octal:0.77", "10**18");
  const { game, position } = await ask("start");
  const view = await ask("position", { game, position });
  assert.deepEqual([view.parts, view.complete], [[["1000000000000000000"]], false]);
  const { best } = await ask("values", { game, position, moves: true });
  assert.equal((await ask("values", { game, position: best.position })).value.grundy, 0);
});

test("a table answers until its params are changed", async (t) => {
  const table = temporaryFile(t, "take.ztb", "");
  zermelo("build", temporaryFile(t, "take.game", TAKE), "-p", "most=3", "-o", table);
  const { ask } = await explore(t, table);
  const { game } = await ask("start");
  assert.equal((await ask("values", { game })).value.grundy, 7 % 4);
  assert.match((await ask("values", { game, position: "9" })).error.text, /missing from the table/);
  assert.equal((await ask("values", { game: { ...game, params: { most: "4" } }, position: "9" })).value.grundy, 9 % 5);
});

test("a file keeps its line ends, and one that is not UTF-8 is left alone", async (t) => {
  const file = temporaryFile(t, "t.game", `\uFEFF# a\r\n# b\n${TAKE.replaceAll("\n", "\r\n")}`);
  const { ask } = await explore(t, file);
  const base = (await ask("start")).game.rules;
  await ask("save", { rules: `${base}# c\n`, base });
  assert.equal(readFileSync(file, "utf8"), `\uFEFF# a\r\n# b\n${TAKE.replaceAll("\n", "\r\n")}# c\r\n`);
  const latin = Buffer.from(`${TAKE}# caf\xe9\n`, "latin1");
  writeFileSync(file, latin);
  const { rules } = (await ask("start")).game;
  assert.match((await ask("save", { rules, base: rules })).error.text, /line 4 .* is not UTF-8/);
  assert.deepEqual(readFileSync(file), latin);
});

test("an earlier position of a game that was solved whole fits in the same memory", async (t) => {
  const { ask } = await explore(t, "game-with-numbers", "-p", "cards=10", "--memory", "160M");
  const { game } = await ask("start");
  const hands = (mine) => `[${mine}, 1, 1, 1, 2, 2, 3, 3, 4, 4] [1, 1, 1, 1, 2, 2, 3, 3, 4, 4]`;
  for (const position of [hands(0), hands(1)]) assert.ok((await ask("values", { game, position, moves: true })).value);
});

test("every bundled game has a look, and a first chart if it has anything to sweep", async (t) => {
  const { ask } = await explore(t, "nim", "--time-limit", "2");
  for (const [name, rules] of Object.entries((await ask("start")).bundled)) {
    const game = { name, rules, params: {}, misere: false };
    assert.match(rules, /^look /m, name);
    const { sweep } = await ask("outline", { game });
    if (sweep) assert.notEqual((await ask("chart", { game, sweep })).error?.kind, "input", name);
  }
});
