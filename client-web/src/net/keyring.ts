/** What this browser remembers. Storage may be forbidden, and then it remembers nothing. */
const prefix = `tabard:${location.pathname}:`;

export const keyring = {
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

  /** Move a link's secret out of the address bar, where a shared screen would show it. */
  stow(name: string, token: string, fragment: string): void {
    if (keyring.set(name, token))
      history.replaceState(null, "", `${location.pathname}#${fragment}`);
  },
};
