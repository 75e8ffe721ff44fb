// Requests to the program.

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
 * Null if the code has been used, or is too old.
 * @param {string} code
 */
export async function tokenFor(code) {
  const response = await fetch("api/enter", { method: "POST", body: code }).catch(() => null);
  return response?.ok ? response.text() : null;
}

/**
 * @template {keyof Answers} K
 * @param {K} action
 * @param {object} request
 * @returns {Promise<Answers[K]>}
 */
export async function call(action, request = {}) {
  const headers = { "X-Token": localStorage.getItem("token") ?? "", "Content-Type": "application/json" };
  const unanswered = () => {
    throw new Failure({ kind: "link", text: "The explorer is not answering. Start it again with 'zermelo explore'." });
  };
  const response = await fetch(`api/${action}`, { method: "POST", headers, body: JSON.stringify(request) }).catch(
    unanswered,
  );
  if (!response.ok) {
    const text =
      response.status === 403
        ? "Open the whole address that 'zermelo explore' printed: it holds a token."
        : await response.text();
    throw new Failure({ kind: "link", text });
  }
  const answer = await response.json().catch(unanswered);
  if (answer.error) throw new Failure(answer.error);
  return answer;
}
