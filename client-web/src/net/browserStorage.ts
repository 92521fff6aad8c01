/** A wrapper of localStorage, which stores nothing where the browser forbids it. */

const prefix = `tabard:${location.pathname}:`;

export const browserStorage = {
  get(name: string): string | null {
    try {
      return localStorage.getItem(prefix + name);
    } catch {
      return null;
    }
  },

  set(name: string, value: string): boolean {
    try {
      localStorage.setItem(prefix + name, value);
      return true;
    } catch {
      return false;
    }
  },

  remove(name: string): void {
    if (browserStorage.get(name) !== null) localStorage.removeItem(prefix + name);
  },

  /** Returns the stored names that begin with `start`. */
  names(start: string): string[] {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix + start));
      return keys.map((key) => key.slice(prefix.length));
    } catch {
      return [];
    }
  },

  /** Reports what other tabs store under a name, until the function returned is called. */
  watch(name: string, onChange: (value: string | null) => unknown): () => void {
    const listener = ({ key, newValue }: StorageEvent) =>
      key === prefix + name && onChange(newValue);
    addEventListener("storage", listener);
    return () => removeEventListener("storage", listener);
  },

  /**
   * Moves a link's secret from the address bar, where a shared screen would show it, to storage.
   */
  moveTokenFromUrl(name: string, token: string, fragment: string): void {
    if (browserStorage.set(name, token))
      history.replaceState(null, "", `${location.pathname}#${fragment}`);
  },
};

/** Parses a stored value. It gives null if there is none, or if it is damaged. */
export function parseStored(text: string | null, reviver?: Parameters<typeof JSON.parse>[1]) {
  try {
    return JSON.parse(text ?? "null", reviver);
  } catch {
    return null;
  }
}
