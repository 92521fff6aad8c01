/** The control that chooses the interface's language. */

import { language, setLanguage, t } from "../i18n";
import { Choice } from "./formFields";

export const LANGUAGES = [
  { value: "en" as const, label: "English" },
  { value: "fr" as const, label: "Français" },
];

export function LanguageSwitch() {
  return (
    <Choice
      bare
      label={t("language")}
      value={language.value}
      onChange={setLanguage}
      options={LANGUAGES}
    />
  );
}
