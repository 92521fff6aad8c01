/** Shows a button for each action that needs no actor: the world's, or an encounter's. */

import type { Situation } from "../../net/protocol";
import { isPlaying } from "../../state/session";
import { useQuery } from "../../state/useQuery";
import { Button } from "../../ui/Button";
import { entriesOf } from "./availableActions";

export function ActionButtons({ situation }: { situation: Situation }) {
  const { answer } = useQuery("action.offers", isPlaying.value ? situation : null);
  const entries = entriesOf(answer?.offers ?? [], situation).filter(
    (entry) => !entry.why || entry.more,
  );
  if (!entries.length) return null;
  return (
    <div class="buttons">
      {entries.map(({ icon, label, run }) => (
        <Button once key={label} icon={icon} onClick={run}>
          {label}
        </Button>
      ))}
    </div>
  );
}
