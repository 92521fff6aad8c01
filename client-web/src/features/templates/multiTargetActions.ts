/** One action of the selected character, taken against several targets in turn. */

import { effect } from "@preact/signals";
import { t } from "../../i18n";
import { inOneEntry } from "../../net/commandBatches";
import type { TokenView } from "../../net/protocol";
import { createSignal } from "../../signals/createSignal";
import { isPlaying } from "../../state/session";
import type { MenuItem } from "../../ui/Menu";
import { attempt, toast } from "../../ui/toasts";
import { dropIntent, intent } from "../ruleForms/actionInProgress";
import { type OfferEntry, take } from "../ruleForms/availableActions";
import { partyOffers } from "../ruleForms/targetMenu";

const MOST_TARGETS = 40;

interface Shot {
  name: string;
  offer: OfferEntry;
}

/** The target whose form is open. */
const [volley, setVolley] = createSignal<{ name: string; place: number; count: number } | null>(
  null,
);

export { volley };

export function stopVolley(): void {
  setVolley(null);
  dropIntent();
}

/** Until the form that is open has been sent or closed, or has given way to another. */
const formClosed = () =>
  new Promise<void>((resolve) => {
    const open = intent.value;
    effect(function (this: { dispose(): void }) {
      if (open && intent.value === open) return;
      this.dispose();
      resolve();
    });
  });

async function fire(shots: Shot[]): Promise<void> {
  dropIntent();
  const immediate = shots.flatMap(({ offer }) => offer.immediate ?? []);
  await inOneEntry(immediate, (action, send) => attempt(take(action, send)));
  const withForms = shots.filter(({ offer }) => !offer.immediate);
  for (const [index, { name, offer }] of withForms.entries()) {
    const mine = { name, place: index + 1, count: withForms.length };
    setVolley(mine);
    offer.run();
    await formClosed();
    if (volley.value !== mine) return;
    if (intent.value || !isPlaying.value) break;
  }
  setVolley(null);
}

/** What can be done to any of these tokens. Each line goes through all those that it can reach. */
export async function volleysAt(targets: TokenView[]): Promise<MenuItem[]> {
  if (targets.length > MOST_TARGETS) {
    toast(t("volley.tooMany", { most: MOST_TARGETS }));
    return [];
  }
  const asked = targets.map(async ({ id, name }) =>
    (await partyOffers({ target: id })).map((offer) => ({ id, name, offer })),
  );
  const all = (await Promise.all(asked)).flat();
  if (!all.length) toast(t("action.none"));
  return [...new Map(all.map(({ offer }) => [offer.label, offer])).values()].map(
    ({ icon, label, why }) => {
      const open = all.filter(({ offer }) => offer.label === label && !offer.why);
      // Two weapons of one name would otherwise strike twice.
      const shots = [...new Map(open.map((shot) => [shot.id, shot])).values()];
      return shots.length
        ? {
            icon,
            label,
            detail: t("volley.count", { count: shots.length }),
            run: () => fire(shots),
          }
        : { icon, label, why, run: () => {} };
    },
  );
}
