/** The frame of a form over the map: its numbers, its odds, the GM's overrides and its button. */

import { useSignal } from "@preact/signals";
import { Pencil } from "lucide";
import type { ComponentChildren } from "preact";
import { useEffect, useId, useLayoutEffect, useRef } from "preact/hooks";
import { explainError, t } from "../../i18n";
import type { Preview } from "../../net/protocol";
import { Refusal } from "../../net/refusal";
import { isGm } from "../../state/session";
import type { QueryState } from "../../state/useQuery";
import { Button } from "../../ui/Button";
import { takeFocus } from "../../ui/focus";
import { Notice } from "../../ui/Notice";
import { type FigureOverrides, Odds, PreviewFigures } from "../ruleCards/RollFigures";
import { showPreviewMarks } from "../ruleMarks/temporaryMarks";

interface Props {
  title: ComponentChildren;
  corner?: ComponentChildren;
  asked: QueryState<Preview>;
  /** The GM's overrides, which are undefined until the GM opens the numbers. */
  overrides: FigureOverrides | undefined;
  setOverrides: (overrides: FigureOverrides | undefined) => void;
  /** The main button's label. Without one, the children have their own buttons. */
  action?: string;
  aside?: ComponentChildren;
  work: { busy: boolean; notice: ComponentChildren };
  submit: () => void;
  urgent?: boolean;
  children?: ComponentChildren;
}

export function RuleFormFrame(props: Props) {
  const { asked, overrides, setOverrides, work, action } = props;
  const heading = useId();
  const element = useRef<HTMLFormElement>(null);
  // A prompt opens by itself, and must not take the focus from someone who is typing.
  useLayoutEffect(() => {
    if (props.urgent) return;
    return takeFocus(element.current?.querySelector<HTMLElement>("[type=submit]"));
  }, []);
  // A refused override must not take away the field in which it is being typed.
  const lastKnown = useSignal<Preview>();
  useEffect(() => {
    if (asked.answer) lastKnown.value = asked.answer;
    showPreviewMarks(asked.answer?.marks ?? []);
    return () => showPreviewMarks([]);
  }, [asked.answer]);
  const preview = asked.answer ?? (overrides && lastKnown.value);
  const incomplete = asked.failure instanceof Refusal && asked.failure.code === "argument_missing";
  const overridable = isGm.value && Boolean(preview?.figures.length);
  return (
    <form
      ref={element}
      class={`rule-form floating ${props.urgent ? "urgent" : ""}`}
      aria-labelledby={heading}
      noValidate
      onSubmit={(event) => {
        event.preventDefault();
        props.submit();
      }}
    >
      <header>
        <h2 id={heading}>{props.title}</h2>
        {props.corner}
      </header>
      <div class="body">
        {props.children}
        {(action || overrides) && (
          <PreviewFigures preview={preview} overrides={overrides} onChange={setOverrides} />
        )}
      </div>
      {work.notice ??
        (asked.failure && !incomplete ? (
          <Notice tone="warning">{explainError(asked.failure)}</Notice>
        ) : null)}
      {(action || overridable || props.aside) && (
        <footer>
          {overridable && (
            <Button
              icon={Pencil}
              label={t("figure.override")}
              pressed={overrides !== undefined}
              onClick={() => setOverrides(overrides ? undefined : {})}
            />
          )}
          {props.aside}
          <span class="spacer" />
          {action && <Odds preview={asked.answer} />}
          {action && (
            <Button look="primary" disabled={work.busy}>
              {action}
            </Button>
          )}
        </footer>
      )}
    </form>
  );
}
