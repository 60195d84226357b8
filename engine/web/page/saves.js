// Saves live in localStorage, which unlike IndexedDB answers at once, as `save.write` must.
/* global showNotice */
/* exported Saves */

class Saves {
  /**
   * @param {string} path
   * @returns {Uint8Array | null}
   */
  read(path) {
    try {
      const text = localStorage.getItem(path);
      return text === null ? null : Uint8Array.from(text, (letter) => letter.charCodeAt(0));
    } catch {
      return null; // storage is forbidden, which the first write will say
    }
  }

  /**
   * @param {string} path
   * @param {Uint8Array} bytes
   * @returns {boolean} false if the earlier save stands
   */
  write(path, bytes) {
    try {
      localStorage.setItem(path, Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
      return true;
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      showNotice(isFull
        ? "The game could not save: this site's storage is full."
        : "The game could not save: the browser does not let this page store data.");
      return false;
    }
  }

  /**
   * @param {string} folder
   * @returns {string[]} the names in it
   */
  list(folder) {
    try {
      return Object.keys(localStorage).filter((path) => path.startsWith(`${folder}/`))
        .map((path) => path.slice(folder.length + 1));
    } catch {
      return [];
    }
  }

  /** @param {string} path */
  remove(path) {
    if (this.read(path)) localStorage.removeItem(path);
  }
}
