// Edited rules outlive a reload, a change of game and the browser's tab. Each remembers the text that it was begun
// from, so that a change to the file since then is noticed.
//
// Every tab stores its edits under a key of its own, their home, so no tab can overwrite another's. A new tab carries on
// with the newest. A home is cleared only by a tab that shows the very text in it, and a tab whose home has been cleared
// stores its edits again.
import { keep, keysFrom } from "./storage.js";

/** @param {Draft} draft */
const isEdited = (draft) => draft.typed !== draft.base;

export class Drafts {
  /**
   * @param {import("./shelf.js").Shelf} shelf
   * @param {() => void} onNews Another tab has changed what is stored.
   */
  constructor(shelf, onNews) {
    this.shelf = shelf;
    /** @type {Map<string, Draft>} */
    this.open = new Map();
    /** The homes that this page has made. @type {Set<string>} */
    this.homes = new Set();
    addEventListener("beforeunload", (event) => {
      if (shelf.hasUnkept || [...this.open.values()].some(isEdited)) event.preventDefault();
    });
    addEventListener("storage", ({ key, newValue }) => {
      for (const [name, draft] of this.open) {
        if (key === draft.home && newValue === null && this.homes.has(key)) this.store(name, draft);
      }
      onNews();
    });
  }

  /**
   * @param {string} name
   * @returns {Draft}
   */
  unedited(name) {
    const base = this.shelf.rulesOf(name) ?? "";
    return { base, solved: base, typed: base, home: "", time: 0 };
  }

  /** @param {string} name */
  keyOf(name) {
    return `draft of ${this.shelf.isFile(name) ? this.shelf.start.path : name}`;
  }

  /**
   * Those of every tab, newest first.
   * @param {string} name
   * @returns {Draft[]}
   */
  stored(name) {
    return keysFrom(this.keyOf(name))
      .filter((home) => home.split("\n")[0] === this.keyOf(name))
      .map((home) => ({ time: 0, ...JSON.parse(localStorage.getItem(home) ?? "{}"), home }))
      .sort((a, b) => b.time - a.time);
  }

  /**
   * Edits that are stored, and are not those on show.
   * @param {string} name
   */
  others(name) {
    return this.stored(name).filter(({ typed }) => typed !== this.of(name).typed && typed !== this.shelf.rulesOf(name));
  }

  /**
   * @param {string} name
   * @returns {Draft}
   */
  of(name) {
    const known = this.open.get(name);
    if (known) return known;
    const own = sessionStorage.getItem(this.keyOf(name));
    /** @type {Draft | undefined} */
    const kept = own ? JSON.parse(own) : this.stored(name)[0];
    const draft = kept && isEdited(kept) ? kept : this.unedited(name);
    this.open.set(name, draft);
    if (isEdited(draft) && !this.stored(name).some(({ typed }) => typed === draft.typed)) this.store(name, draft);
    return draft;
  }

  /**
   * @param {string} name
   * @param {Partial<Draft>} change
   */
  change(name, change) {
    const before = { ...this.of(name) };
    const draft = Object.assign(this.of(name), change);
    const isRetyped = draft.typed !== before.typed || draft.base !== before.base;
    if (isRetyped) draft.time = Date.now();
    const isMine = this.homes.has(before.home);
    const isStored = !isEdited(draft) || ((isRetyped || isMine) && this.store(name, draft));
    if (isRetyped && isStored && (!isEdited(draft) || !isMine)) this.discard(name, before);
    keep(sessionStorage, this.keyOf(name), JSON.stringify(draft));
  }

  /**
   * @param {string} name
   * @param {Draft} draft
   */
  store(name, draft) {
    if (!this.homes.has(draft.home)) draft.home = `${this.keyOf(name)}\n${crypto.getRandomValues(new Uint32Array(2))}`;
    this.homes.add(draft.home);
    return keep(localStorage, draft.home, JSON.stringify(draft));
  }

  /**
   * Unless its home has newer edits by now.
   * @param {string} name
   * @param {Draft} draft
   */
  discard(name, { home, typed }) {
    if (this.stored(name).some((held) => held.home === home && held.typed === typed)) localStorage.removeItem(home);
  }

  /**
   * Shows other edits, or with none the rules as they are. Those that were on show stay stored, among the others.
   * @param {string} name
   * @param {Draft} [draft]
   */
  switchTo(name, draft) {
    this.homes.delete(this.of(name).home);
    this.open.set(name, draft ?? this.unedited(name));
    this.change(name, {});
  }
}
