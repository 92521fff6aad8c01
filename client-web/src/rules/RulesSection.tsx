import { BookOpen, SlidersHorizontal } from "lucide";
import { t } from "../i18n";
import { w } from "../i18n/words";
import { manifest, missingSystem } from "../state/system";
import { Button } from "../ui/Button";
import { openDialog } from "../ui/Dialog";
import { OfferButtons } from "./OfferButtons";
import { SettingsDialog } from "./SettingsDialog";
import { TablesDialog } from "./TablesDialog";

export function RulesSection() {
  if (missingSystem.value || !manifest.value) return null;
  return (
    <>
      <h2>{t("rules.title", { name: w("system.name") })}</h2>
      <OfferButtons situation={{}} />
      <div class="buttons">
        <Button icon={SlidersHorizontal} onClick={() => openDialog(<SettingsDialog />)}>
          {t("rules.settings")}
        </Button>
        {manifest.value.tables.length > 0 && (
          <Button icon={BookOpen} onClick={() => openDialog(<TablesDialog />)}>
            {t("rules.tables")}
          </Button>
        )}
      </div>
    </>
  );
}
