import { kits } from "./kits";

/** What the features put at one place of the page. */
export function Slot({ name }: { name: "Overlay" | "Notice" | "Footer" | "Buttons" }) {
  return <>{kits().map(({ [name]: Part }, place) => Part && <Part key={place} />)}</>;
}
