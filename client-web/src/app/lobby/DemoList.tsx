/** The lobby's list of the rule systems' demo worlds. */

import { language, t } from "../../i18n";
import { useAsyncAction } from "../../ui/Dialog";
import { Icon } from "../../ui/Icon";
import { EntryText } from "../../ui/listEntries";
import { GLYPHS } from "../../ui/ruleSystemIcons";
import { createWorld, systems } from "./worldList";

export function DemoList({ token }: { token: string }) {
  const work = useAsyncAction();
  const languageCode = language.value;
  return (
    <>
      <h2>{t("lobby.demos")}</h2>
      {work.notice}
      <ul class="demos">
        {systems.value.flatMap((system) =>
          system.demos.map(({ key, glyph, name, about }) => (
            <li key={system.id + key}>
              <button
                type="button"
                class="entry floating"
                disabled={work.busy}
                onClick={() =>
                  work.run(() =>
                    createWorld(token, {
                      name: name[languageCode] ?? key,
                      system: system.id,
                      demo: languageCode,
                      demo_key: key,
                    }),
                  )
                }
              >
                <Icon icon={GLYPHS[glyph]} />
                <EntryText
                  name={name[languageCode] ?? key}
                  details={[system.name[languageCode], about[languageCode]]}
                />
              </button>
            </li>
          )),
        )}
      </ul>
    </>
  );
}
