import { explain, t } from "../i18n";
import type { Refusal } from "../net/refusal";
import { LanguageSwitch } from "../ui/LanguageSwitch";
import { Logo } from "../ui/Logo";

/** For whoever has no link, or one that no longer opens anything. */
export function Door({ refusal }: { refusal?: Refusal }) {
  return (
    <main class="door">
      <Logo />
      {refusal?.code === "origin_refused" ? (
        <>
          <h1>{t("door.origin")}</h1>
          <p>{explain(refusal)}</p>
        </>
      ) : (
        <>
          <h1>{refusal ? explain(refusal) : t("door.title")}</h1>
          <p>{t("door.player")}</p>
          <p>{t("door.host")}</p>
        </>
      )}
      <LanguageSwitch />
    </main>
  );
}
