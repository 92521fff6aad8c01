/** The sidebar panel that lists the scene's tokens. */

import { CirclePlus, EyeOff, Pencil } from "lucide";
import { byName, t } from "../../i18n";
import { centreOn, viewCentre } from "../../map/camera";
import type { TokenView } from "../../net/protocol";
import { scene, tokens } from "../../state/currentScene";
import { isMine, selectedIds, selectTokens } from "../../state/selection";
import { isPlayingAsGm, personAt } from "../../state/session";
import { Avatar } from "../../ui/Avatar";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { EntryText } from "../../ui/listEntries";
import { aimFromList } from "../ruleForms/targetMenu";
import { conditionName, describeBar } from "./conditions";
import { editToken, newToken } from "./TokenDialog";

function Row({ token }: { token: TokenView }) {
  const details = [
    personAt(token.owner)?.name !== token.name && personAt(token.owner)?.name,
    token.hidden && t("token.isHidden"),
    ...token.bars.map(describeBar),
    ...token.conditions.map(conditionName),
  ];
  function find(event: MouseEvent): void {
    if (aimFromList(event, token)) return;
    selectTokens([token.id]);
    centreOn(token);
  }
  return (
    <li>
      <button
        type="button"
        class="entry"
        aria-current={selectedIds.value.has(token.id)}
        onClick={find}
      >
        <Avatar name={token.name} colour={token.colour} picture={token.picture} />
        <EntryText name={token.name} details={details} />
        {token.hidden && <Icon icon={EyeOff} />}
      </button>
      {isMine(token) && (
        <Button
          icon={Pencil}
          label={t("editNamed", { name: token.name })}
          onClick={() => editToken(token)}
        />
      )}
    </li>
  );
}

export function TokenList() {
  const sorted = tokens.value.toSorted(
    (a, b) => Number(!a.owner) - Number(!b.owner) || byName(a, b),
  );
  return (
    <section class="panel">
      {sorted.length === 0 && (
        <p class="empty">{t(isPlayingAsGm.value ? "tokens.emptyGm" : "tokens.empty")}</p>
      )}
      <ul class="entries">
        {sorted.map((token) => (
          <Row key={token.id} token={token} />
        ))}
      </ul>
      {isPlayingAsGm.value && scene.value && (
        <Button icon={CirclePlus} onClick={() => newToken(viewCentre())}>
          {t("token.add")}
        </Button>
      )}
    </section>
  );
}
