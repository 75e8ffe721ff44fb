// Writes the rules to the file that the explorer was given, unless that would destroy somebody's change.
import { call } from "./api.js";
import { button, byId, download, make } from "./dom.js";
import { stemOf } from "./words.js";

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
    byId("write").onclick = () => {
      const { name } = app.start.game;
      if (app.state.name === name || confirm(`Replace ${name} with these rules?`)) this.write(app.drafts.of(name).base);
    };
    byId("download").onclick = () => download(`${stemOf(app.state.name)}.game`, app.drafts.of(app.state.name).typed);
  }

  forgetNews() {
    byId("written").textContent = "";
    byId("conflict").replaceChildren();
  }

  /**
   * @param {string} rules What the file now holds.
   * @param {string} news
   */
  adopt(rules, news) {
    const { start, drafts } = this.app;
    [start.game.rules, start.file_problem] = [rules, ""];
    drafts.change(start.game.name, { base: rules, typed: rules });
    this.solve();
    this.forgetNews();
    byId("written").textContent = news;
  }

  /** @param {string} base What the file must still hold. */
  async write(base) {
    const rules = this.app.drafts.of(this.app.state.name).typed;
    this.forgetNews();
    try {
      const { conflict } = await call("save", { rules, base });
      if (conflict === undefined) return this.adopt(rules, "Written.");
      byId("conflict").replaceChildren(
        make("p", "", "The file has changed since your edits began, so it is left as it is. It now holds:"),
        make("pre", "source", conflict),
        button("Write mine over it", () => this.write(conflict)),
        button("Discard mine, and load it", () => this.adopt(conflict, "Loaded.")),
      );
    } catch (error) {
      byId("conflict").replaceChildren(make("pre", "", /** @type {Error} */ (error).message));
    }
  }
}
