/** Who reads a note or a table. */
import { Check } from "lucide";
import { formatList, t } from "../../i18n";
import { sendAll } from "../../net/commandBatches";
import type { NoteView, RollTableView } from "../../net/protocol";
import { command } from "../../net/server";
import { isGm, me, personAt, presence } from "../../state/session";
import { FormDialog, openDialog } from "../../ui/Dialog";
import { Choice, Switch, useDraft } from "../../ui/formFields";
import { Icon } from "../../ui/Icon";
import { attempt, toast } from "../../ui/toasts";

export type Filed = NoteView | RollTableView;

export const isNote = (one: Filed): one is NoteView => "body" in one;
const ownerOf = (one: Filed) => (isNote(one) ? one.owner : null);
export const isKept = (one: Filed) => isGm.value || ownerOf(one) === me.value?.seat;
const readersOf = (one: Filed) => one.seats.flatMap((seat) => personAt(seat) ?? []);

export function describeReaders(one: Filed): string {
  const owner = personAt(ownerOf(one));
  const by = owner && owner.seat !== me.value?.seat && t("journal.by", { name: owner.name });
  const names = formatList(readersOf(one).map(({ name }) => name));
  const alone = t(isGm.value && !owner ? "journal.gmOnly" : "journal.private");
  const chosen = !isKept(one) ? t("journal.withYou") : names ? t("journal.with", { names }) : alone;
  return [by, one.everyone ? t("journal.withAll") : chosen].filter(Boolean).join(" · ");
}

async function show({ id, name }: Filed): Promise<void> {
  await command("note.show", { id });
  toast(t("note.shown", { name }));
}

function ShareDialog({ one, showing }: { one: Filed; showing: boolean }) {
  const seats = readersOf(one).map(({ seat }) => seat);
  const { values, bind, set } = useDraft({
    circle: one.everyone || showing ? "all" : seats.length ? "some" : "none",
    seats,
    open: isNote(one) && one.open,
  });
  const players = (presence.value?.people ?? []).filter(
    ({ role, seat }) => role === "player" && seat !== ownerOf(one),
  );
  function toggle(seat: string): void {
    const others = values.seats.filter((other) => other !== seat);
    set({ seats: values.seats.includes(seat) ? others : [...others, seat] });
  }
  async function run(): Promise<void> {
    const { circle, seats, open } = values;
    const args = { id: one.id, everyone: circle === "all", seats: circle === "some" ? seats : [] };
    if (!isNote(one)) return void (await command("table.update", args));
    await sendAll([
      { name: "note.update", args: { ...args, open } },
      showing && { name: "note.show", args: { id: one.id } },
    ]);
    if (showing) toast(t("note.shown", { name: one.name }));
  }
  return (
    <FormDialog
      title={t("journal.shareNamed", { name: one.name })}
      action={t(showing ? "note.shareAndShow" : "save")}
      run={run}
    >
      <Choice
        label={t(isNote(one) ? "journal.readers" : "rolltable.readers")}
        options={(["none", "some", "all"] as const).map((value) => ({
          value,
          label: t(`journal.circle.${value}`),
        }))}
        {...bind("circle")}
      />
      {values.circle === "some" && (
        <div class="chips">
          {players.map(({ seat, name, colour }) => (
            <button
              key={seat}
              type="button"
              style={{ "--seat": colour }}
              aria-pressed={values.seats.includes(seat)}
              onClick={() => toggle(seat)}
            >
              {values.seats.includes(seat) && <Icon icon={Check} />}
              {name}
            </button>
          ))}
          {!players.length && <small>{t("journal.noPlayers")}</small>}
        </div>
      )}
      {values.circle === "all" && <small>{t("journal.circle.all.hint")}</small>}
      {isNote(one) && values.circle !== "none" && (
        <Switch label={t("note.open")} {...bind("open")} />
      )}
    </FormDialog>
  );
}

export const share = (one: Filed) => openDialog(<ShareDialog one={one} showing={false} />);

export function showNow(note: NoteView): void {
  if (note.everyone || readersOf(note).length || personAt(note.owner)) void attempt(show(note));
  else openDialog(<ShareDialog one={note} showing />);
}
