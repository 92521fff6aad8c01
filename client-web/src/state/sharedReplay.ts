/** Following what a GM shows to the table. */
import type { Screening } from "../net/protocol";
import { attending, screened, shownView } from "./view";
import { adopted, applied } from "./viewDeltas";

export function endScreening(): void {
  screened.value = null;
  attending.value = false;
}

export function followScreening({ seq, seat, time, view, ops }: Screening): void {
  const before = screened.value;
  const next = view ? adopted(view, shownView.value) : before && applied(before.view, ops);
  screened.value = seq !== null && next ? { seq, seat, time, view: next } : null;
  if (!before || !screened.value) attending.value = screened.value !== null;
}
