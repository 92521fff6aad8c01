import { language, setLanguage, t } from "../i18n";
import { Choice } from "./fields";

export function LanguageSwitch() {
  return (
    <Choice
      bare
      label={t("language")}
      value={language.value}
      onChange={setLanguage}
      options={[
        { value: "en", label: "English" },
        { value: "fr", label: "Français" },
      ]}
    />
  );
}
