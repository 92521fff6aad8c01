import type { Signal } from "@preact/signals";
import { attempt } from "../ui/toasts";

/** Keeps `some` in the list until the server has answered, so that they can be shown meanwhile. */
export async function pending<One>(
  list: Signal<One[]>,
  some: One[],
  work: Promise<unknown>,
): Promise<void> {
  list.value = [...list.value, ...some];
  await attempt(work);
  list.value = list.value.filter((one) => !some.includes(one));
}
