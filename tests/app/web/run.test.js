import test from "node:test";
import { edit, open, shows } from "./browser.js";
import { solveTheReadmesProblem } from "./running.js";

test("an input is answered by search and by a law, and each file compiles and is right", async (t) => {
  await solveTheReadmesProblem(t, await open(t, "nim"));
});

test("an input that is faulty, or out of reach, is told of", async (t) => {
  const page = await open(t, "nim", "--time-limit", "1");
  await edit(page, "state n: int\nmove a if n: n -= 1\nmain:\n    m = read_int()\n    while m > 0: m = m % 5 + 1\n");
  await page.click("#run-tab");
  for (const [input, message] of [
    ["x", "error"],
    ["1", "Find the law answers it"],
  ]) {
    await page.fill("#input", input);
    await page.click("#run-search");
    await shows(page, "#output", message);
  }
});
