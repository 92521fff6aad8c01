import { t } from "../i18n";
import { myPrompts, shownPrompt } from "../state/encounters";
import { intent } from "../state/intent";
import { actionKind } from "../state/system";
import { view } from "../state/view";
import { Button } from "../ui/Button";
import { ActionForm, NextForm } from "./ActionForm";
import { PromptForm } from "./PromptForm";

function Form() {
  const [meant, prompt] = [intent.value, shownPrompt.value];
  const kind = meant && "action" in meant && actionKind(meant.action.action);
  if (kind) return <ActionForm key={meant} kind={kind} action={meant.action} />;
  const encounter = meant && "encounter" in meant ? view.encounters.value[meant.encounter] : null;
  if (encounter?.next) return <NextForm key={encounter.turn} encounter={encounter} />;
  return prompt ? <PromptForm key={[prompt.id, prompt.referred].join()} prompt={prompt} /> : null;
}

/** One form at a time, beside the map: forms are filled by clicking on it, and draw on it. */
export function Dock() {
  const waiting = intent.value && "action" in intent.value && myPrompts.value.length;
  return (
    <div class="dock" aria-live="polite">
      {waiting ? (
        <Button look="primary" onClick={() => (intent.value = null)}>
          {t("prompt.waiting", { count: waiting })}
        </Button>
      ) : null}
      <Form />
    </div>
  );
}
