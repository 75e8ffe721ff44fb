// A picture says what is true, and a click on it does what it seems to.
import assert from "node:assert/strict";
import test from "node:test";
import { click, goTo, open, playToTheEnd, positionOf, settled, shows, visit } from "./browser.js";
import { explore, temporaryFile } from "./support.js";

const textsOf = (page, selector) => page.locator(selector).allTextContents();

async function boxesOf(page, selector) {
  return Promise.all((await page.locator(selector).all()).map((each) => each.boundingBox()));
}

function assertApart(boxes) {
  assert.ok(boxes.length > 1);
  const overlap = (a, b) =>
    Math.min(a.x + a.width, b.x + b.width) > Math.max(a.x, b.x) + 0.5 &&
    Math.min(a.y + a.height, b.y + b.height) > Math.max(a.y, b.y) + 0.5;
  for (const [i, box] of boxes.entries()) assert.ok(!boxes.slice(0, i).some((other) => overlap(box, other)));
}

test("a margin at the end is no score, and a pass has a button", async (t) => {
  const page = await open(t, "othello", "[[2,1,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]]");
  await settled(page);
  await page.getByRole("group", { name: "Other moves" }).getByText("pass").click();
  await playToTheEnd(page, (moves) => moves.first());
  assert.deepEqual(await textsOf(page, "#verdict, #standing"), ["White wins by 3", "Game over"]);
  await goTo(page, "game=chopsticks");
  await shows(page, "#placeless button", "share");
  await goTo(page, "game=toads-and-frogs&position=%22t..%22");
  await shows(page, "#verdict", "A win for Toads");
});

test("a hint counts the points so far", async (t) => {
  const rules = "state coins: list of int = [2, 2]\nmove take if coins:\n    score coins[0]\n    coins = coins[1:]\n";
  const page = await open(t, temporaryFile(t, "coins.game", rules));
  await goTo(page, "moves=0");
  await settled(page);
  assert.deepEqual(await textsOf(page, "#moves .badge.draw"), ["0"]);
});

test("a picture shows whose each stone, domino and box is, on the whole board", async (t) => {
  const page = await open(t, "snort");
  await click(page, "0.0.2");
  assert.deepEqual(await textsOf(page, "#board .piece"), ["L"]);
  assert.deepEqual(await textsOf(page, '#board [data-spot="0.0.2"] .piece'), ["L"]);
  await goTo(page, "game=domineering&p.rows=2&p.cols=5");
  await click(page, "0.0.0.2");
  assert.equal(await page.locator("#board .cell").count(), 10);
  assert.equal(await page.locator("#board .domino.first:is(.joins-up, .joins-down)").count(), 2);
  await goTo(page, "game=dots-and-boxes&p.rows=1&p.cols=1&moves=0.0.0.0");
  await shows(page, "#board .box", "S");
  await goTo(page, "game=chomp");
  await shows(page, '#board [data-spot="0.0.0.0"]', "☠");
  await goTo(page, "game=clobber&p.rows=2&p.cols=3");
  await playToTheEnd(page, (moves) => moves.first());
  assert.equal(await page.locator("#board .cell").count(), 6);
});

test("counters in a row are taken where they are clicked", async (t) => {
  const page = await open(t, "dawsons-chess", "8");
  for (const [cell, after] of [
    [0, "6"],
    [1, "5"],
    [2, "1 + 4"],
    [5, "4 + 1"],
    [6, "5"],
    [7, "6"],
  ]) {
    await click(page, `0.0#${cell}`);
    assert.equal(await positionOf(page), after);
    await page.click("#undo");
  }
  await goTo(page, "game=kayles&position=7");
  await click(page, "0.0#2", "0.0#1");
  assert.equal(await positionOf(page), "1 + 4");
});

test("clicking out an L offers only the moves with that L", async (t) => {
  const page = await open(t, "l-game");
  await click(page, "0.0.1.0", "0.0.2.0", "0.0.3.0", "0.0.3.1");
  const moves = await textsOf(page, "#moves code");
  assert.equal(moves.length, 14); // either coin stays, or goes to one of 6 free cells
  assert.equal(new Set(moves.map((move) => move.split("]")[0])).size, 1);
});

test("no hint or vertex hides another, even on a narrow screen", async (t) => {
  const page = await visit(t, (await explore(t, "hackenbush")).address, { viewport: { width: 360, height: 700 } });
  for (const edges of [
    [
      [0, 1],
      [0, 2],
    ],
    [
      [0, 1],
      [0, 2],
      [0, 3],
      [1, 2],
      [2, 3],
      [1, 3],
    ],
  ]) {
    await goTo(page, `position=[${edges.map(([a, b]) => `(${a},${b},"blue")`)}]`);
    await settled(page);
    assertApart(await boxesOf(page, "#board .hint, #board .joint"));
    assert.equal(await page.textContent("#board .joint"), "1");
  }
  await goTo(page, "game=connect&p.rows=1&p.cols=13&p.k=2");
  await settled(page);
  assertApart(await boxesOf(page, "#board .hint"));
});
