// Edited rules outlive a reload, a change of game and the browser's tab. Each remembers the text that it was begun
// from, so that a change to the file since then is noticed.

export class Drafts {
  /** @param {Answers["start"]} start */
  constructor(start) {
    this.start = start;
    /** @type {Map<string, Draft>} */
    this.open = new Map();
    addEventListener("beforeunload", (event) => {
      if ([...this.open.values()].some((draft) => draft.typed !== draft.base)) event.preventDefault();
    });
  }

  /**
   * Undefined if there is no such game.
   * @param {string} name
   */
  original(name) {
    const { game, bundled } = this.start;
    return name === game.name ? game.rules : Object.hasOwn(bundled, name) ? bundled[name] : undefined;
  }

  /** @param {string} name */
  keyOf(name) {
    return `draft of ${(name === this.start.game.name && this.start.path) || name}`;
  }

  /**
   * This tab's own comes before one that another has left.
   * @param {string} name
   * @returns {Draft}
   */
  of(name) {
    const base = this.original(name) ?? "";
    const kept = sessionStorage.getItem(this.keyOf(name)) ?? localStorage.getItem(this.keyOf(name));
    const draft = this.open.get(name) ?? (kept ? JSON.parse(kept) : { base, solved: base, typed: base });
    this.open.set(name, draft);
    return draft;
  }

  /**
   * @param {string} name
   * @param {Partial<Draft>} change
   */
  change(name, change) {
    const before = JSON.stringify(this.of(name));
    const draft = Object.assign(this.of(name), change);
    const key = this.keyOf(name);
    const isEdited = draft.typed !== draft.base || draft.solved !== draft.base;
    for (const storage of [sessionStorage, localStorage]) {
      try {
        if (isEdited) storage.setItem(key, JSON.stringify(draft));
        else if (storage.getItem(key) === before) storage.removeItem(key);
      } catch {
        // The storage is full: the draft is still in the page, and leaving is warned of.
      }
    }
  }
}
