// The Run tab: the rules' `main` on an input, by search or by a law, and as a file to submit.
import { byId, control, isOutdated, make, offerSource, redraw } from "./dom.js";
import { keep } from "./storage.js";
import { badge, stemOf } from "./words.js";

const FIELDS = ["input", "expected"];
const LONGEST_SHOWN = 100_000;

export class Run {
  /** @param {import("./app.js").App} app */
  constructor(app) {
    this.app = app;
    /** What was last asked for. It goes when the input or the rules change. @type {{input: string, guess: boolean} | undefined} */
    this.request = undefined;
    this.wantsFile = false;
    /** For when the browser has no room for them. @type {Map<string, string>} */
    this.texts = new Map();
    const run = (/** @type {boolean} */ guess) => () => {
      [this.request, this.wantsFile] = [{ input: control("input").value, guess }, false];
      app.questions.forgetFailures();
      app.questions.forget("run");
      app.draw();
    };
    byId("run-search").onclick = run(false);
    byId("run-law").onclick = run(true);
    byId("make-file").onclick = () => {
      this.wantsFile = true;
      app.questions.forgetFailures();
      app.draw();
    };
    for (const id of FIELDS) byId(id).oninput = () => this.store(id);
  }

  /** @param {string} id */
  keyOf(id) {
    return `${id} of ${this.app.state.name}`;
  }

  /** @param {string} id */
  store(id) {
    this.texts.set(this.keyOf(id), control(id).value);
    byId("unkept").hidden = keep(sessionStorage, this.keyOf(id), control(id).value);
    if (id === "input") this.request = undefined;
    this.app.draw();
  }

  /** @param {Reply<Outline>} described */
  draw(described) {
    const { questions, state } = this.app;
    const outline = described.answer;
    if (isOutdated(byId("input"), [state.name])) {
      for (const id of FIELDS)
        control(id).value = this.texts.get(this.keyOf(id)) ?? sessionStorage.getItem(this.keyOf(id)) ?? "";
    }
    if (isOutdated(byId("run"), [outline])) this.request = undefined;
    byId("no-main").hidden = outline?.has_main !== false;
    control("run-search").disabled = control("run-law").disabled = !outline?.has_main;

    const reply = this.request ? questions.ask("run", this.request) : {};
    const ran = reply.answer;
    const expected = control("expected").value;
    redraw(byId("output"), [ran, reply.failure, reply.isPending, expected], () =>
      this.app.contentsOf(reply, (answer) => outputOf(answer, expected, this.request?.guess ?? false)),
    );
    redraw(byId("run-laws"), [ran], () => (ran?.laws.length ? [make("h2", "", "The law"), ...lawsOf(ran.laws)] : []));
    redraw(byId("explanation"), [ran], () =>
      ran ? [make("h2", "", "How it was solved"), make("pre", "", ran.explanation)] : [],
    );

    byId("submitting").hidden = !ran || ran.stopped !== null;
    const file = ran && this.wantsFile ? questions.ask("submission", this.request) : {};
    redraw(byId("submission"), [file.answer, file.failure, file.isPending], () =>
      this.app.contentsOf(file, ({ source, laws }) => [
        ...(laws.length > 0
          ? lawsOf(laws)
          : [
              make(
                "p",
                "note",
                "It searches, so it suits only inputs that a search can reach. Find the law for larger ones.",
              ),
            ]),
        ...offerSource(`${stemOf(state.name)}.cpp`, source),
      ]),
    );
    return described;
  }
}

/** @param {string[]} laws */
const lawsOf = (laws) => laws.map((law) => make("pre", "", law));

/**
 * Word by word, as judges compare.
 * @param {string} output
 * @param {string} expected
 */
function comparison(output, expected) {
  const [got, wanted] = [output, expected].map((text) => text.match(/\S+/g) ?? []);
  const differs = got.findIndex((word, i) => word !== wanted[i]);
  if (differs < 0 && got.length === wanted.length) return make("p", "", badge("win", "as expected"));
  const at = differs < 0 ? got.length : differs;
  const words = ` Word ${at + 1} is ${got[at] ?? "missing"}, where ${wanted[at] ?? "nothing"} was expected.`;
  return make("p", "", badge("lose", "differs"), words);
}

/**
 * @param {Answers["run"]} ran
 * @param {string} expected
 * @param {boolean} hasGuessed
 */
function outputOf({ output, stopped }, expected, hasGuessed) {
  const advice = "This input is out of a search's reach. Find the law answers it from small inputs like it.";
  return [
    stopped
      ? make("div", "problem", make("pre", "", stopped.text), stopped.is_limit && !hasGuessed ? advice : "")
      : expected.trim() && comparison(output, expected),
    output ? make("pre", "source", output.slice(0, LONGEST_SHOWN)) : stopped ? "" : "It printed nothing.",
    output.length > LONGEST_SHOWN ? make("p", "note", "That is only the start of the output.") : "",
  ];
}
