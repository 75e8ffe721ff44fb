// Requests to the program, and the progress of the one that is at work.
import { byId } from "./dom.js";

export class Failure extends Error {
  /** @param {Fault} fault */
  constructor(fault) {
    super(fault.text);
    this.fault = fault;
  }
}

/** A later job has taken this one's place. */
export class Superseded extends Error {}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * @template {keyof Answers} K
 * @param {K} action
 * @param {object} request
 * @returns {Promise<Answers[K]>}
 */
export async function call(action, request = {}) {
  const headers = { "X-Token": localStorage.getItem("token") ?? "", "Content-Type": "application/json" };
  const response = await fetch(`api/${action}`, { method: "POST", headers, body: JSON.stringify(request) }).catch(
    () => {
      throw new Failure({
        kind: "link",
        text: "The explorer is not answering. Start it again with 'zermelo explore'.",
      });
    },
  );
  if (!response.ok) {
    const text =
      response.status === 403
        ? "Open the whole address that 'zermelo explore' printed: it holds a token."
        : await response.text();
    throw new Failure({ kind: "link", text });
  }
  const answer = await response.json();
  if (answer.error) throw new Failure(answer.error);
  return answer;
}

/** @type {Promise<unknown> | null} */
let running = null;
let latest = 0;

/** @param {Promise<unknown>} work */
async function showProgress(work) {
  for (await pause(400); running === work; await pause(300)) {
    const { progress } = await call("progress").catch(() => ({ progress: "" }));
    byId("progress").textContent = progress || "working";
    byId("working").hidden = running === null;
  }
}

/**
 * Like `call`, for work that may be long. The program does one job at a time, so this first cancels the one before.
 * @template {keyof Answers} K
 * @param {K} action
 * @param {object} request
 * @returns {Promise<Answers[K]>}
 */
export async function job(action, request) {
  const number = ++latest;
  while (running && number === latest) {
    await Promise.race([running, pause(200)]);
    if (running !== null && number === latest) await call("cancel");
  }
  if (number !== latest) throw new Superseded();
  const answer = call(action, request);
  const work = Promise.allSettled([answer]).then(() => {
    running = null;
    byId("working").hidden = true;
  });
  running = work;
  showProgress(work);
  await work;
  if (number !== latest) throw new Superseded();
  return answer;
}
