// The browser's storage, which may be full.

/**
 * False if there was no room. A tab's own older text then goes, so that it is not taken for the new one.
 * @param {Storage} storage
 * @param {string} key
 * @param {string} text
 */
export function keep(storage, key, text) {
  try {
    storage.setItem(key, text);
    return true;
  } catch {
    if (storage === sessionStorage) storage.removeItem(key);
    return false;
  }
}

/** @param {string} prefix */
export const keysFrom = (prefix) => Object.keys(localStorage).filter((key) => key.startsWith(prefix));
