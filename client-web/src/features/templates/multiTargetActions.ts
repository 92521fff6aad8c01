/** Takes one action of the selected character against each token that a template covers. */

import { t } from "../../i18n";
import { inOneEntry } from "../../net/commandBatches";
import type { AreaOffer, TemplateView } from "../../net/protocol";
import { query } from "../../net/server";
import { createSignal } from "../../signals/createSignal";
import { until } from "../../state/asyncWaits";
import { actingTokens } from "../../state/selection";
import { isPlaying } from "../../state/session";
import type { MenuItem } from "../../ui/Menu";
import { attempt, toast } from "../../ui/toasts";
import { dropIntent, intent } from "../ruleForms/actionInProgress";
import {
  describeOffer,
  entriesOf,
  type OfferEntry,
  takeAction,
} from "../ruleForms/availableActions";
import { covered, shapeOf } from "./editing";

interface Target {
  name: string;
  offer: OfferEntry;
}

/** The target whose form is open, and its rank among those that need a form. */
const [currentTarget, setCurrentTarget] = createSignal<{
  name: string;
  place: number;
  count: number;
} | null>(null);

export { currentTarget };

/** Closes the open form, and skips the targets that remain. */
export function stopMultiTargetAction(): void {
  setCurrentTarget(null);
  dropIntent();
}

/** Resolves once the open form has been sent or closed, or has given way to another. */
function formClosed(): Promise<void> {
  const open = intent.value;
  return until(() => !open || intent.value !== open);
}

/** Acts in one entry on the targets that need no form, then opens the others' forms in turn. */
async function actOnEach(targets: Target[]): Promise<void> {
  dropIntent();
  const immediate = targets.flatMap(({ offer }) => offer.immediate ?? []);
  await inOneEntry(immediate, (action, send) => attempt(takeAction(action, send)));
  const withForms = targets.filter(({ offer }) => !offer.immediate);
  for (const [index, { name, offer }] of withForms.entries()) {
    const progress = { name, place: index + 1, count: withForms.length };
    setCurrentTarget(progress);
    offer.run();
    await formClosed();
    if (currentTarget.value !== progress) return;
    if (intent.value || !isPlaying.value) break;
  }
  setCurrentTarget(null);
}

function menuEntry(areaOffer: AreaOffer, tokens: string[]): MenuItem {
  const targets = (covered.value ?? []).flatMap(({ id, name }) => {
    const offer = areaOffer.targets[id];
    const entries = entriesOf(offer ? [offer] : [], { tokens, target: id });
    return entries.map((entry) => ({ name, offer: entry }));
  });
  return {
    ...describeOffer(areaOffer),
    detail: targets.length ? t("multiTarget.count", { count: targets.length }) : undefined,
    run: () => actOnEach(targets),
  };
}

/** Asks what the selection can do to the tokens under the chosen template, as menu entries. */
export async function multiTargetActions(template: TemplateView): Promise<MenuItem[]> {
  const tokens = actingTokens.value.map(({ id }) => id);
  if (!tokens.length) {
    toast(t("multiTarget.nobody"));
    return [];
  }
  const answer = await attempt(query("template.offers", { ...shapeOf(template), tokens }));
  if (answer && !answer.offers.length) toast(t("action.none"));
  return answer?.offers.map((offer) => menuEntry(offer, tokens)) ?? [];
}
