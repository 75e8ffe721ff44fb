// Where rules come from and go to: New, Open, Download, a link, and the file that the explorer was given, which is
// written unless that would destroy somebody's change.
import { call } from "./api.js";
import { button, byId, control, copy, download, make } from "./dom.js";
import { linkTo } from "./state.js";
import { TEMPLATES } from "./templates.js";
import { stemOf } from "./words.js";

const LARGEST_FILE = 1 << 20;

export class RulesFile {
  /**
   * @param {import("./app.js").App} app
   * @param {() => void} solve Solves the rules as they are typed.
   */
  constructor(app, solve) {
    this.app = app;
    this.solve = solve;
    byId("write").hidden = !app.start.path;
    byId("write").textContent = `Write ${app.start.path.split("/").pop()}`;
    byId("write").onclick = () => this.askToWrite();
    byId("download").onclick = () => download(`${stemOf(app.state.name)}.game`, this.typed);
    byId("share").onclick = () => this.share();
    byId("delete").onclick = () => this.remove();
    byId("new").append(...Object.keys(TEMPLATES).map((name) => new Option(name)));
    byId("new").onchange = () => {
      const rules = TEMPLATES[/** @type {keyof TEMPLATES} */ (control("new").value)];
      control("new").value = "";
      app.begin("untitled", rules);
    };
    byId("open").onclick = () => byId("chosen").click();
    byId("chosen").onchange = () => this.guarded(() => this.open());
    addEventListener("focus", () => this.guarded(() => this.read()));
  }

  get typed() {
    return this.app.drafts.of(this.app.state.name).typed;
  }

  forgetNews() {
    byId("written").textContent = "";
    byId("conflict").replaceChildren();
  }

  /** @param {() => Promise<void>} work */
  guarded(work) {
    return work().catch((error) => byId("conflict").replaceChildren(make("pre", "", error.message)));
  }

  async open() {
    const file = control("chosen").files?.[0];
    if (!file) return;
    control("chosen").value = "";
    if (file.size > LARGEST_FILE) throw new Error(`${file.name} is over the page's size limit of 1 MiB.`);
    const { text } = await call("decode", { bytes: [...new Uint8Array(await file.arrayBuffer())] });
    this.app.begin(stemOf(file.name).replace(/\.txt$/, ""), text);
  }

  async share() {
    this.solve();
    const link = linkTo(this.app.state, this.typed, this.app.start);
    const field = Object.assign(make("input", "wide"), { value: link, readOnly: true, ariaLabel: "Link" });
    byId("written").replaceChildren(field, (await copy(link)) ? " Copied." : "");
    field.select();
  }

  remove() {
    const { drafts, shelf, state, start } = this.app;
    if (!confirm(`Delete ${state.name} from this browser?`)) return;
    drafts.change(state.name, { typed: drafts.of(state.name).base });
    drafts.open.delete(state.name);
    shelf.remove(state.name);
    this.app.choose(start.game.name);
  }

  /** Learns what the file holds now. */
  async read() {
    const { start } = this.app;
    if (!start.path) return;
    const before = start.game.rules;
    const { game, file_problem: problem } = await call("start");
    if (start.game.rules !== before) return; // it has been written meanwhile
    [start.game.rules, start.file_problem] = [game.rules, problem];
    this.app.draw();
  }

  askToWrite() {
    const { drafts, start, state } = this.app;
    const { base, typed } = drafts.of(start.game.name);
    const kept = typed === base ? "" : " Your unwritten edits of it will be kept, under its rules.";
    if (state.name === start.game.name || confirm(`Replace ${start.game.name} with these rules?${kept}`))
      this.guarded(() => this.write(state.name, base));
  }

  /**
   * @param {string} name Whose rules to write.
   * @param {string} base What the file must still hold.
   */
  async write(name, base) {
    const { drafts, start } = this.app;
    const rules = drafts.of(name).typed;
    this.forgetNews();
    const { conflict } = await call("save", { rules, base });
    [start.game.rules, start.file_problem] = [conflict ?? rules, ""];
    if (conflict !== undefined) return this.offer(name, conflict);
    if (name === start.game.name) drafts.change(name, { base: rules });
    else drafts.switchTo(start.game.name);
    // Whatever has been typed meanwhile stays, unwritten.
    const isAllWritten = drafts.of(name).typed === rules;
    if (isAllWritten && this.app.state.name === name) this.solve();
    byId("written").textContent = isAllWritten ? "Written." : "Written, but for what you have typed since.";
  }

  /**
   * @param {string} name
   * @param {string} held
   */
  offer(name, held) {
    const load = () => {
      this.app.drafts.change(this.app.start.game.name, { base: held, typed: held });
      this.solve();
      this.forgetNews();
      byId("written").textContent = "Loaded.";
    };
    byId("conflict").replaceChildren(
      make("p", "", "The file has changed since your edits began, so it is left as it is. It now holds:"),
      make("pre", "source", held),
      button("Write mine over it", () => this.guarded(() => this.write(name, held))),
      name === this.app.start.game.name ? button("Discard mine, and load it", load) : "",
    );
  }
}
