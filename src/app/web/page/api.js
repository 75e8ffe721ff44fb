// Requests to the program. link.js carries them.
import { send } from "./link.js";

export class Failure extends Error {
  /** @param {Fault} fault */
  constructor(fault) {
    super(fault.kind === "cancelled" ? "Cancelled." : fault.text);
    this.fault = fault;
  }
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * @template {keyof Answers} K
 * @param {K} action
 * @param {object} request
 * @returns {Promise<Answers[K]>}
 */
export async function call(action, request = {}) {
  const answer = await send(action, JSON.stringify(request));
  if (answer.error) throw new Failure(answer.error);
  return /** @type {Answers[K]} */ (answer);
}
