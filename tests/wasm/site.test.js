// The static folder, from a server that sends no header but a script's or a style's type.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import test from "node:test";
import { gzipSync } from "node:zlib";
import { agreeToAll, click, edit, goTo, positionOf, rulesOn, settled, shows, visit } from "../app/web/browser.js";
import { LARGE_INPUT, README_RULES, solveTheReadmesProblem } from "../app/web/running.js";

const SITE = "build/wasm/site";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

async function openSite(t) {
  const server = createServer((request, response) => {
    const file = join(SITE, basename(request.url));
    if (!request.url.startsWith("/folder/") || !existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": TYPES[extname(file)] ?? "application/octet-stream" });
    response.end(readFileSync(file));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  t.after(() => server.close());
  const page = await visit(t, `http://127.0.0.1:${server.address().port}/folder/index.html`);
  agreeToAll(page);
  page.setDefaultTimeout(300_000); // a law takes one thread a minute or so
  return page;
}

test("the folder is at most 3 MB compressed", () => {
  const sizes = readdirSync(SITE).map((name) => gzipSync(readFileSync(join(SITE, name))).length);
  assert.ok(sizes.reduce((sum, size) => sum + size) <= 3e6);
});

test("the README's problem is solved by a law, and a reload loses nothing", async (t) => {
  const page = await openSite(t);
  await solveTheReadmesProblem(t, page);
  await page.reload();
  await shows(page, "#description", "Take between l and r");
  assert.equal(await page.inputValue("#input"), LARGE_INPUT);
  await page.click("#rules-tab");
  assert.equal(await rulesOn(page), README_RULES);
});

test("Connect Four on 5 columns of 4 is a draw, and its game outlives a reload", async (t) => {
  const page = await openSite(t);
  await goTo(page, "game=connect&p.rows=4&p.cols=5&opponent=1");
  await shows(page, "#verdict", "Draw");
  await click(page, "0.0.0.2");
  await page.locator("#history button").nth(2).waitFor();
  await settled(page);
  const position = await positionOf(page);
  await page.reload();
  await settled(page);
  assert.equal(await positionOf(page), position);
});

test("Cancel works, and the lack of memory or of Z3 is a message", async (t) => {
  const page = await openSite(t);
  await edit(page, "state n: int = 1\nmove spin:\n    while n > 0: n = n % 5 + 1\n");
  await page.click("#apply");
  await shows(page, "#progress", "solving");
  await page.click("#cancel");
  await shows(page, "#problem", "Cancelled");
  await edit(page, "state n: int = 1\nmove grow: n = sorted([n] * 10**9)[n]\n");
  await page.click("#apply");
  await shows(page, "#problem", "memory");
  await edit(page, "state n: int = 6\nmove take(k in 1..2) if k <= n: n -= k\n");
  await page.click("#chart-tab");
  await page.waitForSelector("#plot .area");
  await page.click("#find-law");
  await page.click("#prove-form button");
  await shows(page, "#proof", /Z3.*install/s);
});
