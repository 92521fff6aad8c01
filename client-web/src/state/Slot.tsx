/** Renders what the features put at one place of the page. */

import type { ComponentProps, ComponentType } from "preact";
import type { Slots } from "./kit";
import { kits } from "./registry";

export function Slot<Name extends keyof Slots>({
  name,
  ...props
}: { name: Name } & ComponentProps<Slots[Name]>) {
  const parts = kits.flatMap((kit) => (kit[name] as ComponentType<object> | undefined) ?? []);
  return parts.map((Part, index) => <Part key={index} {...props} />);
}
