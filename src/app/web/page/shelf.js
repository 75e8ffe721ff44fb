// The games that the page can show, as they are before any edit: the explorer's file, the bundled games, and those that
// the user has begun, opened or been sent, which the browser keeps.
import { keep, keysFrom } from "./storage.js";

const KEY = "game ";

export class Shelf {
  /** @param {Answers["start"]} start */
  constructor(start) {
    this.start = start;
    /** The user's own, by name. @type {Map<string, string>} */
    this.own = new Map();
    this.readStorage();
  }

  readStorage() {
    for (const key of keysFrom(KEY)) this.own.set(key.slice(KEY.length), localStorage.getItem(key) ?? "");
  }

  get names() {
    return [...new Set([this.start.game.name, ...[...this.own.keys()].sort(), ...Object.keys(this.start.bundled)])];
  }

  /** @param {string} name */
  isFile(name) {
    return name === this.start.game.name && this.start.path !== "";
  }

  /** @param {string} name */
  isOwn(name) {
    return name !== this.start.game.name && this.own.has(name);
  }

  /** Whether leaving the page would lose one, since the browser had no room for it. */
  get hasUnkept() {
    return [...this.own.keys()].some((name) => localStorage.getItem(KEY + name) === null);
  }

  /**
   * Undefined if there is no such game.
   * @param {string} name
   */
  rulesOf(name) {
    const { game, bundled } = this.start;
    return name === game.name
      ? game.rules
      : (this.own.get(name) ?? (Object.hasOwn(bundled, name) ? bundled[name] : undefined));
  }

  /**
   * Gives a name under which these very rules are shown. It replaces nothing.
   * @param {string} stem
   * @param {string} rules
   * @param {(name: string) => boolean} isEdited
   */
  add(stem, rules, isEdited) {
    this.readStorage();
    for (let count = 1; ; ++count) {
      const name = `${stem}${count > 1 ? `-${count}` : ""}.game`;
      const isFree = this.rulesOf(name) === undefined || (this.isOwn(name) && this.rulesOf(name) === rules);
      if (!isFree || isEdited(name)) continue;
      this.own.set(name, rules);
      keep(localStorage, KEY + name, rules);
      return name;
    }
  }

  /** @param {string} name */
  remove(name) {
    this.own.delete(name);
    localStorage.removeItem(KEY + name);
  }
}
