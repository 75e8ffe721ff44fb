// From rules and an input to a file that is right: the same steps serve the server's page and the static one.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { edit, shows } from "./browser.js";
import { compiled } from "./support.js";

export const README_RULES = readFileSync("README.md", "utf8").match(/```python take.game\n(.*?)```/s)[1];

/** A pile's Grundy value is p % (l + r) // l, and the two piles of 10^12 have the same one. */
export const LARGE_INPUT = "3 300 1000 999999999999 1000000001299 5500";

async function fileFrom(page) {
  await page.click("#make-file");
  await shows(page, "#submission button", "Download");
  if (process.env.PAGE_BROWSER === "firefox") return page.textContent("#submission .source"); // its driver saves none
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#submission button")]);
  return readFileSync(await download.path(), "utf8");
}

export async function solveTheReadmesProblem(t, page) {
  await edit(page, README_RULES);
  await page.click("#run-tab");
  await page.fill("#input", "3 1 2\n2 3 3\n");
  await page.fill("#expected", "First");
  await page.click("#run-search");
  await shows(page, "#output", /as expected\s*First/);
  await shows(page, "#explanation", "How it was solved");
  await page.fill("#expected", "Second");
  await shows(page, "#output", "Word 1 is First, where Second was expected");
  assert.equal(compiled(t, await fileFrom(page))("2 1 2 4 1"), "Second\n");

  await page.fill("#input", LARGE_INPUT);
  assert.equal(await page.textContent("#output"), "");
  await page.fill("#expected", "First");
  await page.click("#run-law");
  await shows(page, "#output", /as expected\s*First/);
  await shows(page, "#run-laws", /p % \(l \+ r\) \/\/ l.*conjecture/s);
  const program = compiled(t, await fileFrom(page));
  assert.equal(program(LARGE_INPUT), "First\n");
  assert.equal(program("2 7 93 1000000000000000015 20"), "Second\n"); // 15 // 7 == 20 // 7
}
