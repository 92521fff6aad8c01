import { useSignal } from "@preact/signals";
import { Grid2x2Plus, X } from "lucide";
import { saveAction } from "../hotbar/saving";
import { t } from "../i18n";
import { hintFor, sentence, w } from "../i18n/words";
import type { ActionKind, ActionTake, EncounterView, Preview } from "../net/protocol";
import { intent, rollMode } from "../state/intent";
import { command } from "../state/session";
import { view } from "../state/view";
import { Button } from "../ui/Button";
import { useWork } from "../ui/Dialog";
import { useDraft } from "../ui/fields";
import { askedOf, blankField, Control, Fields, withDefaults } from "./Control";
import { Deed, type Overriding, usePicker } from "./Deed";
import { take } from "./offers";
import { useQuery } from "./useQuery";

const close = () => (intent.value = null);
const CloseButton = () => <Button icon={X} label={t("close")} onClick={close} />;

const TARGET = blankField("target", "token");

export function ActionForm({ kind, action }: { kind: ActionKind; action: ActionTake }) {
  const { values, set } = useDraft(withDefaults(kind.fields, action.values));
  const target = useSignal(action.target ?? null);
  const overrides: Overriding = useSignal(undefined);
  const work = useWork();
  const args = { ...action, values, target: target.value, overrides: overrides.value ?? {} };
  const asked = useQuery<Preview>("action.preview", args);
  const aimed = kind.target === "token";
  usePicker(aimed ? [TARGET] : kind.fields, values, (picked) => {
    if (aimed) target.value = String(picked.target);
    else set(picked);
  });

  const [first, second] = action.tokens ?? [];
  const token = view.tokens.value[first ?? ""];
  const holder = view.actors.value[action.actor ?? token?.actor ?? ""];
  const who = second
    ? t("token.count", { count: action.tokens?.length ?? 0 })
    : (token ?? holder)?.name;
  const item = holder?.items.find((one) => one.id === action.item);
  const hint = hintFor(`action.${kind.key}`);
  const submit = () =>
    work.run(async () => {
      await take(args);
      close();
    });
  return (
    <Deed
      title={[who, w(`action.${kind.key}`), item?.name].filter(Boolean).join(" · ")}
      corner={
        <>
          <Button
            icon={Grid2x2Plus}
            label={t("hotbar.save")}
            onClick={() => saveAction(kind, values, second ? undefined : holder, item)}
          />
          <CloseButton />
        </>
      }
      action={t(Object.keys(asked.answer?.dice ?? {}).length ? "action.roll" : "action.confirm")}
      aside={rollMode.value !== "public" && <small>{t(`mode.${rollMode.value}.seen`)}</small>}
      {...{ asked, overrides, work, submit }}
    >
      {hint && <p>{hint}</p>}
      {aimed && (
        <Control
          field={TARGET}
          label={t("action.target")}
          value={target.value}
          onChange={(id) => (target.value = id === null ? null : String(id))}
        />
      )}
      <Fields fields={askedOf(kind.fields)} values={values} onChange={set} holder={holder} />
    </Deed>
  );
}

/** An encounter's next step, with its numbers open to the GM. */
export function NextForm({ encounter }: { encounter: EncounterView }) {
  const overrides: Overriding = useSignal({});
  const work = useWork();
  const args = { id: encounter.id, turn: encounter.turn ?? 0, overrides: overrides.value ?? {} };
  const asked = useQuery<Preview>("encounter.preview", args);
  const submit = () =>
    work.run(async () => {
      await command("encounter.next", args);
      close();
    });
  return (
    <Deed
      title={t("figure.override")}
      corner={<CloseButton />}
      action={sentence(encounter.next ?? "")}
      {...{ asked, overrides, work, submit }}
    >
      <p>{t("figure.overrideHint")}</p>
    </Deed>
  );
}
