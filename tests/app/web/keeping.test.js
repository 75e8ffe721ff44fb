// Nothing that a user has played or typed is lost.
import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import test from "node:test";
import {
  agreeToAll,
  click,
  edit,
  goTo,
  open,
  positionOf,
  rulesOn,
  secondTab,
  settled,
  shows,
  visit,
} from "./browser.js";
import { explore, temporaryFile } from "./support.js";

const RULES = "param most = 2\nstate n: int = 3 * most\nmove take(k in 1..most) if k <= n: n -= k\n";

async function gameOn(page) {
  await settled(page);
  const texts = await page.locator("#verdict, #standing, #history button").allTextContents();
  return [...texts, await positionOf(page), await page.inputValue("#opponent")];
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
  await settled(later);
  await later.click("#rules-tab");
  assert.equal(await rulesOn(later), `${RULES}# mine\n`);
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

test("no tab overwrites or erases the newer edits of another", async (t) => {
  const a = await open(t, temporaryFile(t, "take.game", RULES));
  await edit(a, `${RULES}# one\n`);
  const b = await secondTab(a);
  agreeToAll(b);
  assert.equal(await rulesOn(b), `${RULES}# one\n`);
  await edit(a, `${RULES}# two\n`);
  await b.fill("#params input", "3");
  await b.keyboard.press("Enter");
  await shows(b, "#settings", "most = 3");
  assert.equal(await rulesOn(await secondTab(a)), `${RULES}# two\n`);
  await b.click("#revert");
  await shows(b, "#other-drafts", "Other edits");
  assert.equal(await rulesOn(b), RULES);
  assert.equal(await rulesOn(await secondTab(a)), `${RULES}# two\n`);
  await edit(b, `${RULES}# three\n`);
  await shows(await secondTab(a), "#other-drafts", "Other edits");
});

test("a draft that an earlier release stored is still there", async (t) => {
  const page = await open(t, "nim");
  await settled(page);
  const draft = JSON.stringify({ base: "state n: int", solved: RULES, typed: RULES });
  await page.evaluate(`localStorage.setItem("draft of kayles.game", ${JSON.stringify(draft)})`);
  await goTo(page, "game=kayles&tab=rules");
  await shows(page, "#answer", "From 6");
  assert.equal(await rulesOn(page), RULES);
});

/** Holds the requests of one kind until the result is called. */
async function hold(page, action) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(`**/api/${action}`, (route) => released.then(() => route.continue()));
  return release;
}

test("Undo takes back one move while the game is loading", async (t) => {
  const page = await open(t, "tic-tac-toe");
  await settled(page);
  const release = await hold(page, "position");
  await goTo(page, "moves=0.0.0");
  await page.click("#undo");
  release();
  await settled(page);
  assert.equal(await page.locator("#board .piece").count(), 2);
});

test("what is typed during a slow Write stays", async (t) => {
  const file = temporaryFile(t, "take.game", RULES);
  const page = await open(t, file);
  await edit(page, `${RULES}# one\n`);
  const release = await hold(page, "save");
  await page.click("#write");
  await edit(page, `${RULES}# two\n`);
  release();
  await shows(page, "#written", "typed since");
  assert.deepEqual([readFileSync(file, "utf8"), await rulesOn(page)], [`${RULES}# one\n`, `${RULES}# two\n`]);
});

test("Write from a bundled game keeps the file's draft aside, and the file plays its new rules", async (t) => {
  const page = await open(t, temporaryFile(t, "take.game", RULES));
  agreeToAll(page);
  await edit(page, `${RULES}# mine\n`);
  await page.selectOption("#game", { label: "wythoff" });
  await page.click("#write");
  await shows(page, "#written", "Written");
  await page.selectOption("#game", { index: 0 });
  await shows(page, "#description", "Wythoff");
  await page.click("#other-drafts summary");
  await page.getByText("Switch to them").click();
  assert.equal(await rulesOn(page), `${RULES}# mine\n`);
});

test("a link and an opened file become games of their own, and replace nothing", async (t) => {
  const file = temporaryFile(t, "take.game", RULES);
  const page = await open(t, file);
  const sent = `"<img src=x> & #1"\n${RULES}`;
  await edit(page, sent);
  await page.click("#share");
  const link = await page.inputValue("#written input");
  await edit(page, `${RULES}# mine\n`);
  await page.goto(`${link}&${new URLSearchParams({ game: file })}`);
  await shows(page, "#description", "<img src=x> & #1");
  assert.deepEqual([await page.inputValue("#game"), await rulesOn(page)], ["from-a-link.game", sent]);
  await edit(page, `${sent}# edited\n`);
  await page.goto(link);
  await page.waitForURL(/from-a-link-2/);
  assert.equal(await rulesOn(page), sent);

  const fromNotepad = Buffer.from(`\ufeff${RULES.replaceAll("\n", "\r\n")}`, "utf16le");
  await page.setInputFiles("#chosen", temporaryFile(t, "nim.game", fromNotepad));
  await page.waitForURL(/nim-2/);
  for (const [name, rules] of [
    ["nim-2.game", RULES],
    ["from-a-link.game", `${sent}# edited\n`],
    [file, `${RULES}# mine\n`],
  ]) {
    await page.selectOption("#game", name);
    assert.equal(await rulesOn(page), rules);
  }
  assert.equal(readFileSync(file, "utf8"), RULES);
});
