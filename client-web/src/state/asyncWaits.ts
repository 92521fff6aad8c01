/** Promises that resolve after a delay, or once the state meets a condition. */

import { effect } from "@preact/signals";

export const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Resolves once `isMet` is true. It is asked again when a signal that it read changes. */
export const until = (isMet: () => boolean) =>
  new Promise<void>((resolve) => {
    effect(function (this: { dispose(): void }) {
      if (!isMet()) return;
      this.dispose();
      resolve();
    });
  });
