// Every answer is kept under its question, so none can stand beside inputs that it does not belong to. While the page
// is drawn it asks what it needs, most urgent first; the program works on the first that has no answer yet.
import { call, pause } from "./api.js";
import { byId } from "./dom.js";

const GRACE = 250; // milliseconds for work that is no longer wanted, since cancelling makes the program forget

export class Questions {
  /** @param {() => void} onAnswer */
  constructor(onAnswer) {
    this.onAnswer = onAnswer;
    /** @type {Game | null} */
    this.game = null;
    /** @type {Map<string, Reply<unknown>>} */
    this.replies = new Map();
    /** @type {string[]} */
    this.wanted = [];
    this.isWorking = false;
  }

  /**
   * Runs `draw`, and then works on what it has asked.
   * @param {Game | null} game
   * @param {() => void} draw
   */
  round(game, draw) {
    if (JSON.stringify(game) !== JSON.stringify(this.game)) [this.game, this.replies] = [game, new Map()];
    this.wanted = [];
    draw();
    if (!this.isWorking && this.wanted.length > 0) this.work(this.wanted[0]);
  }

  /**
   * @template {keyof Answers} K
   * @param {K} action
   * @param {object} request
   * @returns {Reply<Answers[K]>}
   */
  ask(action, request = {}) {
    const question = JSON.stringify([action, request]);
    if (!this.replies.has(question)) this.wanted.push(question);
    return /** @type {Reply<Answers[K]>} */ (this.replies.get(question) ?? { isPending: true });
  }

  /** So that asking again after a Cancel or a limit does the work again. */
  forgetFailures() {
    for (const [question, { failure }] of this.replies) {
      if (failure && failure.fault?.kind !== "input") this.replies.delete(question);
    }
  }

  /**
   * Drops the answers of one kind, which may be large.
   * @param {keyof Answers} action
   */
  forget(action) {
    for (const question of this.replies.keys()) {
      if (question.startsWith(`["${action}"`)) this.replies.delete(question);
    }
  }

  /** @param {string} question */
  async work(question) {
    const { game, replies } = this;
    const [action, request] = JSON.parse(question);
    const retry = () => {
      replies.delete(question);
      this.onAnswer();
    };
    /** @type {Promise<Reply<unknown>>} */
    const coming = call(action, { ...request, game }).then(
      (answer) => ({ answer }),
      (failure) => ({ failure, retry }),
    );
    this.isWorking = true;
    let isDropped = false;
    while (!(await Promise.race([coming, pause(GRACE)]))) {
      const isWanted = replies === this.replies && this.wanted[0] === question;
      isDropped ||= !isWanted;
      const news = await call(isWanted ? "progress" : "cancel").catch(() => ({ progress: "" }));
      byId("progress").textContent = news.progress || "working";
      byId("working").hidden = false;
    }
    const reply = await coming;
    if (!isDropped || reply.answer) replies.set(question, reply);
    this.isWorking = false;
    byId("working").hidden = true;
    this.onAnswer();
  }
}
