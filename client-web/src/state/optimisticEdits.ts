/** Optimistic updates: shows an edit while it is dragged, and until the server has answered. */

import { computed, type ReadonlySignal } from "@preact/signals";
import type { Point } from "../net/protocol";
import { createSignal } from "../signals/createSignal";
import { attempt } from "../ui/toasts";
import type { Drag } from "./kit";

interface OptimisticEdits<Edit> {
  /** The edits of the drag in progress. */
  dragged: ReadonlySignal<Edit[]>;
  /** The edits whose commands have no answer yet, oldest first. */
  sent: ReadonlySignal<Edit[]>;
  /** The sent edits, and then the dragged ones. */
  all: ReadonlySignal<Edit[]>;
  /** Shows `edits` until `answer` settles, and tells the person if it is a refusal. */
  showUntil(edits: Edit[], answer: Promise<unknown>): Promise<void>;
  /**
   * Makes a drag that shows the edits that `editsAt` gives for each screen point. Unless it is
   * cancelled or has no edits, it ends by calling `drop`, which sends the command and calls
   * `showUntil`.
   */
  drag(
    editsAt: (to: Point, event: PointerEvent) => Edit[],
    drop: (edits: [Edit, ...Edit[]]) => unknown,
  ): Required<Drag>;
}

/** Makes the list of one feature's unconfirmed edits. */
export function optimisticEdits<Edit>(): OptimisticEdits<Edit> {
  const [held, setDragged] = createSignal<Edit[]>([]);
  // Grouped by command, since two commands may carry equal edits.
  const [commands, setCommands] = createSignal<{ edits: Edit[] }[]>([]);
  const sent = computed(() => commands.value.flatMap(({ edits }) => edits));
  return {
    dragged: held,
    sent,
    all: computed(() => [...sent.value, ...held.value]),
    async showUntil(edits, answer) {
      const command = { edits };
      setCommands([...commands.peek(), command]);
      await attempt(answer);
      setCommands(commands.peek().filter((other) => other !== command));
    },
    drag: (editsAt, drop) => ({
      move: (to, event) => setDragged(editsAt(to, event)),
      end() {
        const [first, ...others] = held.peek();
        if (first !== undefined) drop([first, ...others]);
      },
      clear: () => setDragged([]),
    }),
  };
}

/** Applies to a record the edits that bear its id, in order. With none, gives the same object. */
export function withEdits<Item extends { id: string }>(record: Item, edits: { id: string }[]) {
  const own = edits.filter(({ id }) => id === record.id);
  return own.length ? (Object.assign({}, record, ...own) as Item) : record;
}
