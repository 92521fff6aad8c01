/** The dialog that downloads a chapter's recap, in a chosen format and language. */
import { FileText, Globe } from "lucide";
import { language, t } from "../../i18n";
import { download } from "../../net/http";
import type { ChapterView } from "../../net/protocol";
import { connection } from "../../net/server";
import { isGm, me, presence } from "../../state/session";
import { useSeats } from "../../state/useSeats";
import { FormDialog, openDialog } from "../../ui/Dialog";
import { type Binding, Choice, Select, useDraft } from "../../ui/formFields";
import { LANGUAGES } from "../../ui/LanguageSwitch";
import { Notice } from "../../ui/Notice";

export const askRecap = (chapter: ChapterView) => openDialog(<RecapDialog chapter={chapter} />);

function AudienceSelect(props: Binding<string | null>) {
  const seats = useSeats();
  const chosen = seats.find(({ id }) => id === props.value);
  const options = seats.map(({ id, name, role }) => {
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
    const params = { chapter: String(chapter.number), offset, ...rest, ...(seat && { as: seat }) };
    const parts = [
      presence.value?.world,
      chapter.name ?? t("recap.file", { number: chapter.number }),
    ];
    const file = `${parts.filter(Boolean).join(" - ")}.${values.format}`;
    return download(connection.token, `recap?${new URLSearchParams(params)}`, file);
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
        <AudienceSelect {...bind("seat")} />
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
      <Choice label={t("recap.language")} options={LANGUAGES} {...bind("language")} />
    </FormDialog>
  );
}
