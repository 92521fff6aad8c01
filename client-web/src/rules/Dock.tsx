import { t } from "../i18n";
import { intent } from "../state/intent";
import { foldedPrompt, myPrompts, shownPrompt, showPrompt } from "../state/prompts";
import { actionKind } from "../state/system";
import { inPast, view } from "../state/view";
import { Button } from "../ui/Button";
import { ActionForm } from "./ActionForm";
import { NextForm } from "./NextForm";
import { PromptForm } from "./PromptForm";

function intendedForm() {
  const meant = intent.value;
  const kind = meant && "action" in meant && actionKind(meant.action.action);
  if (kind) return <ActionForm key={meant} kind={kind} action={meant.action} />;
  const encounter = meant && "encounter" in meant ? view.encounters.value[meant.encounter] : null;
  const same = meant && "turn" in meant && meant.turn === encounter?.turn;
  return encounter && same ? <NextForm key={meant} encounter={encounter} /> : null;
}

/** One form at a time, beside the map: forms are filled by clicking on it, and draw on it. */
export function Dock() {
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
