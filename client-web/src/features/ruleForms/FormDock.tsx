import { t } from "../../i18n";
import { actionKind } from "../../state/ruleSystem";
import { inPast, view } from "../../state/view";
import { Button } from "../../ui/Button";
import { ActionForm } from "./ActionForm";
import { intent } from "./actionInProgress";
import { NextTurnForm } from "./NextTurnForm";
import { PromptForm } from "./PromptForm";
import { foldedPrompt, myPrompts, shownPrompt, showPrompt } from "./prompts";

function intendedForm() {
  const meant = intent.value;
  const kind = meant && "action" in meant && actionKind(meant.action.action);
  if (kind) return <ActionForm key={meant} kind={kind} action={meant.action} />;
  const encounter = meant && "encounter" in meant ? view.encounters.value[meant.encounter] : null;
  const same = meant && "turn" in meant && meant.turn === encounter?.turn;
  return encounter && same ? <NextTurnForm key={meant} encounter={encounter} /> : null;
}

/** One form at a time, beside the map: forms are filled by clicking on it, and draw on it. */
export function FormDock() {
  const [form, prompt] = [intendedForm(), shownPrompt.value];
  const aside = inPast.value || form !== null || prompt?.id === foldedPrompt.value;
  return (
    <div class="dock" aria-live="polite">
      {aside && !inPast.value && myPrompts.value.length > 0 && (
        <Button look="primary" onClick={() => showPrompt()}>
          {t("prompt.waiting", { count: myPrompts.value.length })}
        </Button>
      )}
      {form}
      {/* Kept while it is aside, so that what was filled in stays. */}
      {prompt && (
        <PromptForm key={[prompt.id, prompt.referred].join()} prompt={prompt} aside={aside} />
      )}
    </div>
  );
}
