import { useSignal } from "@preact/signals";
import { FileText, Globe } from "lucide";
import { useEffect } from "preact/hooks";
import { language, t } from "../i18n";
import { download, request } from "../net/http";
import type { ChapterView, SeatInfo, Seating } from "../net/protocol";
import { connection, isGm, me, presence } from "../state/session";
import { FormDialog, openDialog } from "../ui/Dialog";
import { Choice, Select, useDraft } from "../ui/fields";
import { Notice } from "../ui/Notice";
import { attempt } from "../ui/toasts";

export const askRecap = (chapter: ChapterView) => openDialog(<RecapDialog chapter={chapter} />);

function Audience(props: { value: string | null; onChange: (seat: string | null) => void }) {
  const seats = useSignal<readonly SeatInfo[]>([]);
  useEffect(() => {
    void attempt(request<Seating>(connection.token, "GET", "seats")).then((seating) => {
      seats.value = seating?.seats ?? [];
    });
  }, [seats]);
  const chosen = seats.value.find(({ id }) => id === props.value);
  const options = seats.value.map(({ id, name, role }) => {
    const title = t(`role.${role}`);
    return { value: id, label: name === title ? name : `${name} (${title})` };
  });
  return (
    <>
      <Select
        label={t("recap.audience")}
        options={[{ value: null, label: t("recap.everyone") }, ...options]}
        {...props}
      />
      <Notice tone={chosen ? "warning" : "info"}>
        {chosen ? t("recap.about.seat", { name: chosen.name }) : t("recap.about.everyone")}
      </Notice>
    </>
  );
}

function RecapDialog({ chapter }: { chapter: ChapterView }) {
  const { values, bind } = useDraft({
    seat: null as string | null,
    format: "html",
    language: language.value as string,
  });
  function run(): Promise<void> {
    const { seat, ...rest } = values;
    const offset = String(-new Date(chapter.time ?? Date.now()).getTimezoneOffset());
    const asked = { chapter: String(chapter.number), offset, ...rest, ...(seat && { as: seat }) };
    const parts = [
      presence.value?.world,
      chapter.name ?? t("recap.file", { number: chapter.number }),
    ];
    const file = `${parts.filter(Boolean).join(" - ")}.${values.format}`;
    return download(connection.token, `recap?${new URLSearchParams(asked)}`, file);
  }
  return (
    <FormDialog
      title={
        chapter.name
          ? t("recap.of", { name: chapter.name })
          : t("recap.title", { number: chapter.number })
      }
      action={t("recap.download")}
      run={run}
    >
      {isGm.value ? (
        <Audience {...bind("seat")} />
      ) : (
        <Notice tone="info">
          {t(me.value?.role === "player" ? "recap.about.own" : "recap.about.spectator")}
        </Notice>
      )}
      <Choice
        label={t("recap.format")}
        options={[
          { value: "html", label: t("recap.html"), icon: Globe },
          { value: "md", label: t("recap.markdown"), icon: FileText },
        ]}
        {...bind("format")}
      />
      <Choice
        label={t("recap.language")}
        options={[
          { value: "en", label: "English" },
          { value: "fr", label: "Français" },
        ]}
        {...bind("language")}
      />
    </FormDialog>
  );
}
