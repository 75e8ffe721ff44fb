// The Chart tab: a sweep, its law, and a claim about it.
import { button, byId, control, follow, isOutdated, make, offerSource, onSubmit, redraw } from "./dom.js";
import { Plot } from "./plot.js";
import { badge, brief, counted, stemOf } from "./words.js";

/** @typedef {"chart" | "law" | "check" | "prove" | "export"} Action */

export class Chart {
  /** @param {import("./app.js").App} app */
  constructor(app) {
    this.app = app;
    /** The request that was last made of each kind. Its answer shows only while the inputs still say the same. @type {Map<Action, string>} */
    this.requested = new Map();
    /** @type {Outline | undefined} */
    this.outline = undefined;
    /** @type {Law | undefined} */
    this.law = undefined;
    const request = (/** @type {Action} */ action) => () => {
      this.requested.set(action, JSON.stringify(this.requestOf(action)));
      app.questions.forgetFailures();
      app.change({ sweep: this.sweep, show: control("show").value, claim: control("claim").value });
    };
    onSubmit("sweep-form", request("chart"));
    onSubmit("claim-form", request("check"));
    onSubmit("prove-form", request("prove"));
    byId("show").onchange = request("chart");
    byId("find-law").onclick = request("law");
    byId("export").onclick = request("export");
    for (const id of ["sweep", "claim", "domain"]) byId(id).oninput = () => app.draw();
  }

  get sweep() {
    return control("sweep").value.trim();
  }

  /** @param {Action} action */
  requestOf(action) {
    if (action === "prove")
      return { sweep: control("domain").value, claim: `${this.law?.of} == (${this.law?.formula})` };
    if (action === "check") return { sweep: this.sweep, claim: control("claim").value };
    return action === "export" ? { sweep: this.sweep } : { sweep: this.sweep, show: control("show").value };
  }

  /**
   * Fills an element with the answer to what the inputs say, if that has been asked for.
   * @template {Action} K
   * @param {string} id
   * @param {K} action
   * @param {(answer: Answers[K]) => (Node | string)[]} contents
   */
  fill(id, action, contents) {
    const request = this.requestOf(action);
    const isAsked = this.outline && this.requested.get(action) === JSON.stringify(request);
    /** @type {Reply<Answers[K]>} */
    const reply = isAsked ? this.app.questions.ask(action, request) : {};
    const { answer, failure, isPending } = reply;
    redraw(byId(id), [answer, failure, isPending], () => this.app.contentsOf(reply, contents));
    return answer;
  }

  /** @param {Reply<Outline>} described */
  draw(described) {
    const { sweep, show, claim } = this.app.state;
    if (described.answer !== this.outline) this.requested.clear();
    this.outline = described.answer;
    const drawn = sweep || (this.outline?.sweep ?? "");
    follow(control("sweep"), drawn);
    follow(control("show"), show);
    follow(control("claim"), claim);
    if (drawn) this.requested.set("chart", JSON.stringify({ sweep: drawn, show }));
    byId("plot-hint").hidden = drawn !== "" && drawn === this.sweep;
    this.fill("plot", "chart", (table) => [
      ...new Plot(table, (point) => this.open(point)).elements(),
      make(
        "p",
        "note",
        table.stopped && `Only the first ${counted(table.values.length, "point")} are drawn: ${table.stopped}.`,
      ),
    ]);
    this.fill("checked", "check", (verdict) => this.verdict(verdict));
    const law = this.fill("law", "law", lawReport)?.laws[0];
    this.law = law;
    byId("law-uses").hidden = !law;
    if (isOutdated(byId("law-uses"), [law]) && law)
      control("domain").value = this.sweep.replace(/\.\.\s*\d+(?=\s*(,|if|$))/g, "..10**18");
    if (law) this.fill("proof", "prove", proofReport);
    if (law) this.drawExport(law);
    return described;
  }

  /**
   * The rules' `main` if this sweep gives all that it needs, and otherwise the law alone.
   * @param {Law} law
   */
  drawExport(law) {
    const name = `${stemOf(this.app.state.name)}.cpp`;
    const alone = (/** @type {string} */ reason) =>
      law.file
        ? [make("p", "note", `This is the law alone: ${reason}.`), ...offerSource(name, law.file)]
        : [make("p", "note", "This law cannot be written in C++.")];
    if (this.outline?.has_main) {
      return void this.fill("exported", "export", ({ source, laws = [], left_out: reason }) =>
        source
          ? [...laws.map((each) => make("pre", "", each)), ...offerSource(name, source)]
          : [
              button("Make the file to submit from an input", () => this.app.change({ tab: "run" })),
              ...alone(reason ?? ""),
            ],
      );
    }
    const isAsked = this.requested.get("export") === JSON.stringify(this.requestOf("export"));
    redraw(byId("exported"), [law, isAsked], () => (isAsked ? alone("these rules have no main") : []));
  }

  /** @param {Record<string, string>} point */
  open(point) {
    const known = this.outline?.params ?? [];
    const settings = Object.entries(point).sort(([a], [b]) => Number(a === "turn") - Number(b === "turn"));
    const fields = settings.filter(([name]) => !known.some((param) => param.name === name));
    const changed = settings.filter(([name, value]) =>
      known.some((param) => param.name === name && param.value !== value),
    );
    this.app.open(
      {
        params: { ...this.app.state.params, ...Object.fromEntries(changed) },
        position: fields.map((setting) => setting.join("=")).join(" "),
        moves: [],
        sweep: this.sweep,
        tab: "play",
      },
      changed.length > 0 ? `That point is in another game, with ${settingsText(changed)}.` : "",
    );
  }

  /** @param {Answers["check"]} verdict */
  verdict({ checked, counterexample: point, value, sides }) {
    if (!point || !value)
      return [make("p", "", badge("win", "true"), ` It holds at all ${counted(checked, "point")}.`)];
    return [
      make(
        "p",
        "",
        badge("lose", "false"),
        ` It fails at ${settingsText(Object.entries(point))}, where the value is ${brief(value)}.`,
      ),
      ...(sides ? [make("pre", "", `Left side:  ${sides[0]}\nRight side: ${sides[1]}`)] : []),
      button("Play from there", () => this.open(point)),
    ];
  }
}

/** @param {unknown[][]} settings */
const settingsText = (settings) => settings.map((setting) => setting.join(" = ")).join(", ");

/** @param {Answers["law"]} report */
function lawReport({ laws: [law], points, near_miss: near }) {
  if (!law) {
    const miss = near
      ? [
          make("p", "note", `The best near miss is wrong at ${counted(near.misses, "point")}:`),
          make("pre", "", near.formula),
        ]
      : [];
    return [make("p", "", `No law was found for these ${counted(points, "point")}.`), ...miss];
  }
  const beyond = law.beyond ? `, and at ${law.beyond} outside it` : "";
  return [
    make("pre", "", `${law.of} == (${law.formula})`),
    make(
      "p",
      "",
      badge(law.status === "proved" ? "win" : "draw", law.status),
      ` It holds at the sweep's ${counted(law.checked, "point")}${beyond}.`,
    ),
    make("p", "note", law.domain.length > 0 ? `Where ${law.domain.join(" and ")}.` : ""),
  ];
}

/** @param {Answers["prove"]} proof */
function proofReport({ status, reason, counterexample, breaks_at: breaksAt }) {
  const point = counterexample ?? breaksAt;
  const words = [
    point && `It fails ${counterexample ? "at" : "one move after"} ${settingsText(Object.entries(point))}.`,
    reason,
  ];
  const tone = status === "proved" ? "win" : status === "refuted" ? "lose" : "draw";
  return [make("p", "", badge(tone, status), " ", words.filter(Boolean).join(" ") || "It holds all over that domain.")];
}
