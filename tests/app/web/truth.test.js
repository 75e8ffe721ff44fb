// All that the page says is true of what stands beside it.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import test from "node:test";
import {
  agreeToAll,
  click,
  edit,
  goTo,
  open,
  overflowOf,
  playToTheEnd,
  positionOf,
  rulesOn,
  settled,
  shows,
  visit,
} from "./browser.js";
import { compiled, explore, temporaryFile } from "./support.js";

test("a tick plays the winning move that it is labelled with, and empty parts go", async (t) => {
  const page = await open(t, "kayles", "7 + 12");
  await settled(page);
  await page.locator("#board .ahead").first().click();
  const tick = page.locator("#board .good").first();
  const [move] = (await tick.getAttribute("aria-label")).split(": win");
  await tick.click();
  await settled(page);
  assert.ok((await page.locator("#history code").last().textContent()).startsWith(move));
  assert.equal(await page.textContent("#verdict"), "First player wins");
  await playToTheEnd(page, (moves) => moves.first());
  assert.equal(await positionOf(page), "none");
});

test("in Kalah each player keeps a side, and the score counts every seed", async (t) => {
  const page = await open(t, "kalah", "-p", "pits=2", "-p", "seeds=3");
  await click(page, "0.0.0");
  assert.deepEqual(await page.locator(".tray .side").last().locator("b").allTextContents(), ["0", "4"]);
  await playToTheEnd(page, (moves) => moves.first());
  const sum = (texts) => texts.reduce((total, text) => total + Number(text), 0);
  assert.equal(sum((await page.textContent("#standing")).match(/\d+/g)), 12);
  assert.equal(sum(await page.locator("#board .store, #board .pit b").allTextContents()), 12);
});

test("a blunder is marked even if it was made before any value came", async (t) => {
  const page = await open(t, "subtract:1,2");
  await goTo(page, "position=4&moves=1");
  await settled(page);
  assert.deepEqual(await page.locator("#history .blunder code").allTextContents(), ["take(2)"]);
});

test("results go when their inputs change, and neither a check nor a bad position stops a chart", async (t) => {
  const page = await open(t, "wythoff");
  await goTo(page, "position=nonsense&tab=chart&sweep=x in 0..150, y in 0..150");
  await page.fill("#claim", "outcome == outcome(y, x)");
  await page.keyboard.press("Enter");
  await shows(page, "#checked", "It holds");
  assert.ok(await page.isVisible("#plot svg"));
  await page.fill("#claim", "outcome == WIN");
  assert.equal(await page.textContent("#checked"), "");
  await page.fill("#sweep", "x in 0..9, y in 0..9");
  assert.equal(await page.locator("#plot svg").count(), 0);
});

test("a point that changes a param says so, and can be taken back", async (t) => {
  const page = await open(t, "stupid-game", "-p", "n=9");
  await page.click("#chart-tab");
  await page.focus("#plot .area");
  await page.keyboard.press("Enter");
  await shows(page, "#notice", "n = 1");
  await page.click("#notice button");
  await shows(page, "#settings", "n = 9");
  await goTo(page, "game=no-such-game");
  await shows(page, "#problem", "There is no game 'no-such-game'");
});

test("a law is proved and exported", async (t) => {
  const rules = "state n: int\nmove take(k in 1..2) if k <= n: n -= k\nmain:\n    print(outcome(read_int()))\n";
  const page = await open(t, temporaryFile(t, "take.game", rules));
  await page.click("#chart-tab");
  await page.waitForSelector("#plot .area");
  await page.click("#find-law");
  await page.click("#prove-form button");
  await shows(page, "#proof", "proved");
  assert.equal(await page.inputValue("#domain"), "n in 0..10**18");
  await page.click("#export");
  await shows(page, "#exported", /% 3.*int main/s);
  assert.equal(compiled(t, await page.textContent("#exported .source"))("3000000000"), "lose\n");
});

test("a position's value is shown with its thermograph, and every error at its line", async (t) => {
  const page = await open(t, "domineering", "-p", "rows=2", "-p", "cols=3");
  await shows(page, "#worth", /\{2\|-1\/2\}.*temperature 5\/4/s);
  await edit(page, "state n: int = 3\nmove a: n -= x\nmove b: n -= y\n");
  await page.click("#apply");
  await shows(page, "#fault", "'y'");
  assert.deepEqual(await page.locator(".faulty .CodeMirror-linenumber").allTextContents(), ["2", "3"]);
});

test("moves are made on each kind of picture, which fits a narrow window", async (t) => {
  const page = await visit(t, (await explore(t)).address, { viewport: { width: 340, height: 700 } });
  for (const [address, spots, move] of [
    ["game=hex&p.n=3", ["0.0.1.2"], "c2"],
    ["game=chomp&p.rows=3&p.cols=4", ["0.0.1.2"], "bite(1, 2)"],
    ["game=dots-and-boxes&p.rows=1&p.cols=2", ["0.1.0.2"], "down(0, 2)"],
    ["game=domineering&p.rows=3&p.cols=3", ["0.0.2.1"], "place(1, 1)"],
    ["game=kalah&p.pits=3&p.seeds=1", ["0.0.1"], "b"],
    ["game=hackenbush", ["0.0.2"], 'cut((1, 3, "green"))'],
    ["game=snort", ["0.0.3"], "take(3)"],
    ["game=toads-and-frogs", ["0.0.2"], "go(2, 1)"],
    ["game=amazons", ["0.0.0.0", "0.0.0.2", "0.0.0.1"], "go(0, 0, 0, 2, 0, 1)"],
    ["game=clobber&p.rows=2&p.cols=2", ["0.0.0.0", "0.0.1.0"], "clobber(0, 0, 1, 0)"],
  ]) {
    await goTo(page, address);
    await click(page, ...spots);
    assert.equal(await page.locator("#history code").last().textContent(), move);
    for (const tab of ["#play-tab", "#rules-tab"]) {
      await page.click(tab);
      assert.equal(await overflowOf(page), 0, address);
    }
  }
});

const TAKE = "param k = 2\nstate n: int = 6\nmove take(c in 1..min(k, n)): n -= c\n";

test("Export gives the law on screen alone, if main asks for more than that covers", async (t) => {
  const readsK = temporaryFile(t, "take.game", `${TAKE}main:\n    m, k = read_ints(2)\n    print(outcome(m))\n`);
  for (const [game, sweep, reason, check] of [
    [readsK, "n in 0..60", "main sets k", "law(3000) == LOSE && law(3001) == WIN"],
    [temporaryFile(t, "take.game", TAKE), "n in 0..60", "no main", "law(3000) == LOSE && law(3001) == WIN"],
    ["stupid-game", "n in 1..20", "main sets balls", "law(3) == -1"],
  ]) {
    const page = await open(t, game);
    await goTo(page, `tab=chart&sweep=${sweep}&show=${game === "stupid-game" ? "" : "outcome"}`);
    await page.waitForSelector("#plot .area");
    await page.click("#find-law");
    await page.click("#export");
    await shows(page, "#exported", reason);
    compiled(t, `${await page.textContent("#exported .source")}\nint main() { return ${check} ? 0 : 1; }\n`)();
  }
});

test("a file that has changed under a draft is told of, and Revert reads it", async (t) => {
  const file = temporaryFile(t, "take.game", TAKE);
  const page = await open(t, file);
  agreeToAll(page);
  await edit(page, `${TAKE}# mine\n`);
  writeFileSync(file, TAKE.replace("6", "7"));
  await page.reload();
  await shows(page, "#file-problem", "has changed");
  writeFileSync(file, TAKE.replace("6", "8"));
  await page.click("#revert");
  await shows(page, "#answer", "From 8");
  assert.equal(await rulesOn(page), TAKE.replace("6", "8"));
  assert.ok(await page.isHidden("#file-problem"));
});

test("every view is of the rules as they are typed, and of their own start", async (t) => {
  const page = await open(t, temporaryFile(t, "take.game", TAKE));
  await edit(page, TAKE.replace("k = 2", "k = 4"));
  await page.click("#chart-tab");
  await page.waitForSelector("#plot .area");
  await page.click("#find-law");
  await shows(page, "#law", "n % 5");
  await page.focus("#plot .area");
  await page.keyboard.press("Enter");
  await settled(page);
  assert.equal(await positionOf(page), "0");
  await edit(page, TAKE.replace("6", "11"));
  await page.click("#apply");
  await shows(page, "#answer", "From 11");
});

test("a bad param is named, and errors leave the buttons in sight", async (t) => {
  const { address } = await explore(t, temporaryFile(t, "take.game", TAKE));
  const page = await visit(t, address, { viewport: { width: 1200, height: 600 } });
  await goTo(page, "tab=rules&p.k=two");
  await shows(page, "#fault", "error in the param k:");
  await edit(page, TAKE + [..."abcdefgh"].map((name) => `move ${name}: n -= x${name}\n`).join(""));
  await page.click("#apply");
  await shows(page, ".error-here", "xa");
  assert.ok((await page.locator("#apply").boundingBox()).y < 500);
});
