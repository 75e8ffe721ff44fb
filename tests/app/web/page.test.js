import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import {
  browser,
  click,
  edit,
  open,
  overflowOf,
  playToTheEnd,
  positionOf,
  rulesOn,
  settled,
  shows,
  visit,
} from "./browser.js";
import { explore, exploreInBrowser, temporaryFile } from "./support.js";

test("tic-tac-toe is drawn against the opponent", async (t) => {
  const page = await open(t, "tic-tac-toe");
  await settled(page);
  assert.deepEqual(await page.locator("#moves .badge").allTextContents(), Array(9).fill("draw"));
  await page.selectOption("#opponent", { label: "O" });
  await page.hover('#board [data-spot="0.0.1.1"]');
  assert.equal(await page.textContent('#preview [data-spot="0.0.1.1"]'), "X");
  await click(page, "0.0.1.1");
  assert.equal(await page.locator("#board .piece").count(), 2);
  await playToTheEnd(page, (moves) => moves.first());
  assert.deepEqual([await page.textContent("#verdict"), await page.textContent("#standing")], ["Draw", "Game over"]);
  assert.equal(await page.locator("#board .piece").count(), 9);
  assert.equal(await page.locator("#history .blunder").count(), 0);
  await page.click("#undo");
  await settled(page);
  assert.equal(await page.locator("#board .piece").count(), 8);
});

test("a Kayles sum is lost to the opponent, and the blunder stands out", async (t) => {
  const page = await open(t, "kayles", "3 + 4");
  await settled(page);
  // Kayles has the nim-values 0 1 2 3 1.
  assert.deepEqual(await page.locator("#board .of-sum > .caption").allTextContents(), [
    "Part 1 · Grundy 3",
    "Part 2 · Grundy 1",
  ]);
  await page.selectOption("#opponent", { label: "Second player" });
  await page.uncheck("#hints");
  await settled(page);
  assert.equal(await page.locator("#play .badge, #play .hint, #play .good").count(), 0);
  await click(page, "1.0#1", "1.0#2");
  await playToTheEnd(page, (moves) => moves.last());
  assert.equal(await page.textContent("#verdict"), "Second player wins");
  assert.deepEqual(await page.locator("#history .blunder code").allTextContents(), ["knock(2, 1) in part 2"]);
});

test("rules are edited, faulted at their line, mended, and written only when asked", async (t) => {
  const rules = "param most = 2\nstate n: int = 6\nmove take(k in 1..most) if k <= n: n -= k\n";
  const file = temporaryFile(t, "take.game", rules);
  const page = await open(t, file);
  await page.click("#rules-tab");
  await shows(page, "#answer", "Second player wins");
  await edit(page, rules.replace("n -= k", "n -= kk"));
  await page.keyboard.press("Control+s");
  await shows(page, "#fault", /take.game:3:41: error.*kk/);
  assert.equal(await page.textContent(".faulty .CodeMirror-linenumber"), "3");
  await edit(page, rules.replace("6", "7"));
  await page.click("#apply");
  await shows(page, "#answer", /First player wins in 5 moves.*take\(1\)/);
  assert.ok(await page.isHidden("#fault"));
  await page.fill("#params input", "6");
  await page.keyboard.press("Enter");
  await shows(page, "#answer", "Second player wins in 2 moves");
  await page.reload();
  await shows(page, "#answer", "Second player wins in 2 moves");
  assert.equal(readFileSync(file, "utf8"), rules);
  await page.click("#write");
  await shows(page, "#written", "Written");
  assert.equal(readFileSync(file, "utf8"), rules.replace("6", "7"));
});

test("a point of Wythoff's heat map opens its position, which the address then holds", async (t) => {
  const page = await open(t, "wythoff");
  await page.click("#chart-tab");
  await shows(page, "#plot svg", "lose");
  assert.equal(await page.inputValue("#sweep"), "x in 0..24, y in 0..24");
  const { width, height } = await page.locator(".plot .area").boundingBox();
  await page.click(".plot .area", { position: { x: (8.5 / 25) * width, y: (1 - 13.5 / 25) * height } });
  await shows(page, "#verdict", "Second player wins");
  assert.equal(await positionOf(page), "8 13");
  await click(page, "0.0#5", "0.1#10");
  await page.reload();
  await settled(page);
  assert.equal(await positionOf(page), "5 10");
  assert.doesNotMatch(page.url(), /token/);
});

test("the chart finds a law, checks a claim, and opens a param's point by keyboard", async (t) => {
  const page = await open(t, "subtract:1,2");
  await page.click("#chart-tab");
  await page.waitForSelector(".plot .area");
  await page.click("#find-law");
  await shows(page, "#law", /n % 3.*proved/s);
  await page.fill("#claim", "(outcome == LOSE) == (n % 4 == 0)");
  await page.keyboard.press("Enter");
  await shows(page, "#checked", "fails at n = 3");
  await page.selectOption("#game", { label: "stupid-game" });
  await shows(page, ".plot svg", "margin");
  await page.focus(".plot .area");
  for (const key of ["ArrowRight", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await shows(page, "#verdict", "Second player wins by 1"); // one ball, and then the other two as one
  assert.equal(await positionOf(page), "[1, 1, 1]");
});

test("cells, cards and items play their moves, in a narrow window too", async (t) => {
  const page = await visit(t, (await explore(t, "connect")).address, { viewport: { width: 360, height: 700 } });
  await settled(page); // a page that is still starting writes its own address
  for (const [address, spots, after] of [
    ["game=connect.game&p.rows=2&p.cols=3&p.k=2", ["0.0.0.1"], "[[0, 0, 0], [0, 1, 0]] turn=1"],
    ["game=game-with-numbers.game&p.cards=2&position=[1,2] [3,4]", ["0.0.1", "0.1.1"], "[3, 4] [1, 1]"],
    ["game=nim.game", ["0.0.2#1"], "[1, 3, 4]"],
    ["game=stupid-game.game&position=[1,2,3,4]", ["0.0.1"], "[4, 4]"],
    ["game=dodgem.game", ["0.0.0.0"], "[[0, 1, 0], [1, 0, 0], [0, 2, 2]] turn=1"],
  ]) {
    await page.goto(new URL(`#${address}`, page.url()).href);
    await page.reload();
    await click(page, ...spots);
    assert.equal(await positionOf(page), after);
    assert.equal(await overflowOf(page), 0);
  }
});

test("the board is played from the keyboard", async (t) => {
  const page = await open(t, "tic-tac-toe");
  await settled(page);
  await page.focus("#theme");
  for (const key of ["Tab", "ArrowDown", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await settled(page);
  assert.equal(await positionOf(page), "[[0, 0, 0], [0, 1, 0], [0, 0, 0]] turn=1");
  await page.keyboard.press("u");
  await settled(page);
  assert.equal(await positionOf(page), "[[0, 0, 0], [0, 0, 0], [0, 0, 0]]");
});

test("the opponent's reply leaves the focus where it was", async (t) => {
  const page = await open(t, "connect", "-p", "rows=3", "-p", "cols=4", "-p", "k=3");
  await settled(page);
  await page.selectOption("#opponent", "1");
  await settled(page);
  await page.focus('#board [data-spot="0.0.0.3"]');
  await page.keyboard.press("Enter");
  await page.locator("#history button").nth(2).waitFor();
  await settled(page);
  assert.equal(await page.getAttribute(":focus", "data-spot"), "0.0.0.3");
});

test("the editor colours and indents, and every template solves", async (t) => {
  const page = await open(t, "nim");
  await edit(page, "");
  await page.click("#source");
  await page.keyboard.type("move take:\npass");
  assert.equal(await rulesOn(page), "move take:\n    pass");
  assert.deepEqual(await page.locator(".cm-keyword").allTextContents(), ["move", "pass"]);
  for (let index = 1; index < (await page.locator("#new option").count()); ++index) {
    await page.selectOption("#new", { index });
    await shows(page, "#answer", "A best move");
  }
});

test("text from the rules stays text", async (t) => {
  const markup = "<img src=x onerror=alert(1)>";
  const rules = `"${markup}"\nplayers "${markup}", "<b>"\nstate s: list of str = ["${markup}"]\nmove eat(x in s): s = []\n`;
  const page = await open(t, temporaryFile(t, "<i>.game", rules));
  await settled(page);
  for (const part of ["#description", "#verdict", "#board", "#moves"]) await shows(page, part, markup);
  assert.equal(await page.locator("main img, main b, header i").count(), 0);
});

test("a long solve shows progress and can be cancelled", async (t) => {
  const page = await open(
    t,
    temporaryFile(t, "t.game", "state n: int = 1\nmove spin:\n    while n > 0: n = n % 5 + 1\n"),
  );
  await shows(page, "#progress", "solving");
  await page.click("#cancel");
  await shows(page, "#problem", "Cancelled");
  await page.click("#rules-tab");
  await page.click("#apply");
  await page.click("#cancel"); // so the same work has begun again
  await shows(page, "#problem", "Cancelled");
  await page.click("#play-tab");
  await page.selectOption("#game", { label: "tic-tac-toe" });
  await shows(page, "#verdict", "Draw");
});

test("the browser's address opens the page once", async (t) => {
  const { given } = await exploreInBrowser(t);
  const page = await visit(t, given);
  await settled(page);
  assert.doesNotMatch(page.url(), /code/);
  await page.reload();
  await settled(page);
  await shows(await visit(t, given), "#problem", "it holds a token");
});

test("without the token, or from another origin, the page gets nothing", async (t) => {
  const { port, token } = await explore(t);
  const page = await visit(t, `http://127.0.0.1:${port}/`);
  await shows(page, "#problem", "it holds a token");
  const other = await explore(t);
  const foreign = await browser.newPage({ bypassCSP: true });
  t.after(() => foreign.close());
  await foreign.goto(`http://127.0.0.1:${other.port}/`);
  const fetched = foreign.evaluate(
    ([url, token]) => fetch(url, { method: "POST", headers: { "X-Token": token }, body: "{}" }),
    [`http://127.0.0.1:${port}/api/start`, token],
  );
  await assert.rejects(fetched, /Failed to fetch|NetworkError/);
});
