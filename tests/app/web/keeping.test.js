// Nothing that a user has played or typed is lost.
import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import test from "node:test";
import { click, open, positionOf, settled, shows, visit } from "./browser.js";
import { explore, temporaryFile } from "./support.js";

const RULES = "param most = 2\nstate n: int = 3 * most\nmove take(k in 1..most) if k <= n: n -= k\n";

async function gameOn(page) {
  await settled(page);
  const texts = await page.locator("#verdict, #standing, #history button").allTextContents();
  return [...texts, await positionOf(page), await page.inputValue("#opponent")];
}

async function edit(page, text) {
  await page.click("#rules-tab");
  await page.fill("#source", text);
}

test("a reload, Open and a mistyped position leave the game as it was", async (t) => {
  const page = await open(t, "stupid-game", "-p", "n=7");
  await settled(page);
  await page.selectOption("#opponent", "1");
  await click(page, "0.0.1");
  await click(page, "0.0.0");
  const before = await gameOn(page);
  assert.equal(await page.locator("#history button").count(), 5);
  await page.reload();
  assert.deepEqual(await gameOn(page), before);
  await page.click("#position-form button");
  assert.deepEqual(await gameOn(page), before);
  await page.fill("#position", "[1, 2");
  await page.keyboard.press("Enter");
  await shows(page, "#position-problem", "error");
  assert.deepEqual((await gameOn(page)).slice(0, -2), before.slice(0, -2));
});

test("a change from outside is a conflict, after a reload and after a restart", async (t) => {
  const file = temporaryFile(t, "take.game", RULES);
  const first = await explore(t, file);
  const page = await visit(t, first.address);
  await edit(page, `${RULES}# mine\n`);
  writeFileSync(file, `${RULES}# theirs\n`);
  await page.reload();
  await page.click("#write");
  await shows(page, "#conflict", "# theirs");

  await first.stop();
  const later = await page.context().newPage();
  await later.goto((await explore(t, file)).address);
  await later.click("#rules-tab");
  assert.equal(await later.inputValue("#source"), `${RULES}# mine\n`);
  await later.click("#write");
  await shows(later, "#conflict", "# theirs");
  assert.equal(readFileSync(file, "utf8"), `${RULES}# theirs\n`);
  await later.getByText("Write mine over it").click();
  await shows(later, "#written", "Written");
  assert.equal(readFileSync(file, "utf8"), `${RULES}# mine\n`);
});

test("leaving with unsaved rules is warned of", async (t) => {
  const page = await open(t, temporaryFile(t, "take.game", RULES));
  const isWarned = () => page.evaluate("!dispatchEvent(new Event('beforeunload', { cancelable: true }))");
  await settled(page);
  assert.equal(await isWarned(), false);
  await edit(page, `${RULES}# mine\n`);
  assert.equal(await isWarned(), true);
  await page.click("#write");
  await shows(page, "#written", "Written");
  assert.equal(await isWarned(), false);
});

test("a deleted file's text is still there, and can be written back", async (t) => {
  const file = temporaryFile(t, "take.game", RULES);
  const page = await open(t, file);
  await page.click("#rules-tab");
  rmSync(file);
  await page.reload();
  await shows(page, "#file-problem", "take.game");
  await page.click("#write");
  await shows(page, "#written", "Written");
  assert.equal(readFileSync(file, "utf8"), RULES);
});

test("a typed param is kept, is shown, and gives the game its own start", async (t) => {
  const page = await open(t, temporaryFile(t, "take.game", RULES), "5", "--misere");
  await page.click("#rules-tab");
  await page.click("#params input");
  await page.keyboard.type("4");
  await shows(page, "#answer", "Save and solve");
  await page.click("#play-tab");
  await shows(page, "#settings", "misère · most = 4");
  await page.click("#rules-tab");
  await shows(page, "#answer", "From 12");
});
