import assert from "node:assert/strict";
import { after } from "node:test";
import { explore, launch } from "./support.js";

export const browser = await launch();
after(() => browser.close());

/** Fails the test if the page throws, or asks anything of another origin. */
export async function visit(t, address, options = {}) {
  const page = await (await browser.newContext(options)).newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  page
    .context()
    .on(
      "request",
      (request) => new URL(request.url()).origin === new URL(address).origin || faults.push(request.url()),
    );
  t.after(async () => {
    await page.context().close();
    assert.deepEqual(faults, []);
  });
  page.setDefaultTimeout(Number(process.env.PAGE_TIMEOUT ?? 90_000));
  await page.goto(address);
  return page;
}

export const open = async (t, ...words) => visit(t, (await explore(t, ...words)).address);
export const settled = (page) => page.waitForSelector('#play[aria-busy="false"]');
export const shows = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
export const overflowOf = (page) =>
  page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth");
export const positionOf = (page) => page.inputValue("#position");

export async function click(page, ...spots) {
  await settled(page);
  for (const spot of spots) await page.click(`#board button[data-spot="${spot}"]`);
  await settled(page);
}

export async function playToTheEnd(page, choose) {
  for (await settled(page); (await page.locator("#moves button").count()) > 0; await settled(page))
    await choose(page.locator("#moves button")).click();
}

export const rulesOn = (page) => page.locator("#source .CodeMirror").evaluate((editor) => editor.CodeMirror.getValue());

export async function edit(page, text) {
  await page.waitForSelector("#game option", { state: "attached" });
  await page.click("#rules-tab");
  await page.locator("#source .CodeMirror").evaluate((editor, text) => editor.CodeMirror.setValue(text), text);
}

export async function goTo(page, address) {
  await page.waitForSelector("#game option", { state: "attached" }); // a page that is starting writes its own address
  await page.goto(new URL(`#${address}`, page.url()).href);
  await page.reload();
}

export async function secondTab(page) {
  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.waitForSelector("#game option", { state: "attached" });
  return other;
}

export const agreeToAll = (page) => page.on("dialog", (dialog) => dialog.accept());
