/** Shows the score of each side of an encounter, and its other meters, as gauges. */

import { clamp } from "../../geometry/clamp";
import { formatNumber, t } from "../../i18n";
import { say, sayCapitalised } from "../../i18n/ruleSystemText";
import type { EncounterView, MeterView, SideView } from "../../net/protocol";
import { teamById } from "../../state/teams";

type Level = Pick<MeterView, "value" | "max"> & Record<"name" | "colour", string | undefined>;

function Gauge({ name, colour, value, max }: Level) {
  const share = value !== null && max ? clamp(value / max, 0, 1) : null;
  return (
    <div class="side" style={{ "--seat": colour, "--share": share ?? 0 }}>
      <strong title={name}>{name}</strong>
      <b>
        {value === null ? "?" : formatNumber(value)}
        {max !== null && <small> / {say(max)}</small>}
      </b>
      <i class={share === null ? "unknown" : ""} />
    </div>
  );
}

export function SideGauge({ side: { team, value, max } }: { side: SideView }) {
  const { name, colour } = teamById(team) ?? {};
  return <Gauge {...{ name, colour, value, max }} />;
}

export function Meters({ encounter: { meters } }: { encounter: EncounterView }) {
  if (!meters?.length) return null;
  return (
    <ul class="meters" aria-label={t("encounter.meters")}>
      {meters.map((meter, place) => (
        <li key={place} class={meter.value === 0 ? "spent" : ""}>
          <Gauge {...meter} name={sayCapitalised(meter.label)} />
        </li>
      ))}
    </ul>
  );
}
