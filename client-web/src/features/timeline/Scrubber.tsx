import { useSignal } from "@preact/signals";
import {
  Bookmark,
  EyeOff,
  Flag,
  type IconNode,
  Map as MapIcon,
  PencilRuler,
  Rewind,
  Zap,
} from "lucide";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { clamp } from "../../geometry/grid";
import { formatTime, t } from "../../i18n";
import { sayCapitalised } from "../../i18n/ruleSystemText";
import type { Landmark } from "../../net/protocol";
import { live } from "../../state/view";
import { Icon } from "../../ui/Icon";
import type { Period } from "../replay/chapterRanges";
import { seek, setScrubbing, step, togglePlay } from "../replay/playback";
import { position } from "../replay/position";
import { heading, leap, marks, spaced } from "./landmarks";
import { marked } from "./WithholdingNotice";

const LANDMARK_PX = 22;

const ICONS: Partial<Record<Landmark["kind"], IconNode>> = {
  scene: MapIcon,
  outcome: Flag,
  critical: Zap,
  bookmark: Bookmark,
  rewind: Rewind,
};

/** The slider's own steps would stop at entries that show this seat nothing. */
const KEYS: Record<string, () => unknown> = {
  ArrowLeft: () => step(-1),
  ArrowDown: () => step(-1),
  ArrowRight: () => step(1),
  ArrowUp: () => step(1),
  PageUp: () => leap(-1),
  PageDown: () => leap(1),
  " ": togglePlay,
};

function key(event: KeyboardEvent): void {
  if (!Object.hasOwn(KEYS, event.key)) return;
  event.preventDefault();
  KEYS[event.key]?.();
}

function hold(): void {
  const letGo = new AbortController();
  letGo.signal.onabort = () => setScrubbing(false);
  setScrubbing(true);
  for (const name of ["pointerup", "pointercancel"]) {
    addEventListener(name, () => letGo.abort(), { signal: letGo.signal });
  }
}

const shareOf = ({ start, end }: Period, seq: number) =>
  end > start ? clamp((seq - start) / (end - start), 0, 1) : 1;

function Face({ kind, text }: Landmark) {
  const icon = ICONS[kind];
  if (icon) return <Icon icon={icon} />;
  return <i>{kind === "round" && typeof text === "object" && String(text.values.round)}</i>;
}

/** The keyboard goes from one to the next on the slider, so these take no place in its order. */
function Landmarks({ period }: { period: Period }) {
  const row = useRef<HTMLDivElement>(null);
  const width = useSignal(600);
  useLayoutEffect(() => {
    const watcher = new ResizeObserver(() => (width.value = row.current?.clientWidth || 600));
    if (row.current) watcher.observe(row.current);
    return () => watcher.disconnect();
  }, [width]);
  const all = marks.value?.landmarks;
  const gap = ((period.end - period.start) * LANDMARK_PX) / width.value;
  const drawn = useMemo(() => spaced(all ?? [], gap), [all, gap]);
  return (
    <div ref={row} class="landmarks">
      {drawn.map((landmark) => {
        const label = `${sayCapitalised(landmark.text)} · ${formatTime(landmark.time)}`;
        const share = shareOf(period, landmark.seq);
        return (
          <button
            key={landmark.seq}
            type="button"
            tabIndex={-1}
            class={`landmark at-${landmark.kind} ${share < 0.5 ? "early" : ""}`}
            style={{ "--at": share }}
            aria-label={label}
            data-tip={label}
            onClick={() => seek(landmark.seq)}
          >
            <Face {...landmark} />
          </button>
        );
      })}
    </div>
  );
}

function Bands({ period }: { period: Period }) {
  const own = Object.values(live.withheld.value).map(({ first, last }) => [first, last] as const);
  const kinds = {
    prepared: marks.value?.prepared ?? [],
    abandoned: marks.value?.abandoned ?? [],
    withheld: own.length ? own : (marks.value?.withheld ?? []),
    marked: marked.value ? [marked.value] : [],
  };
  return Object.entries(kinds).flatMap(([kind, spans]) =>
    spans
      .filter(([first, last]) => last > period.start && first <= period.end)
      .map(([first, last]) => (
        <span
          key={`${kind} ${first} ${last}`}
          class={`band ${kind}`}
          style={{ "--at": shareOf(period, first - 0.5), "--to": shareOf(period, last + 0.5) }}
        >
          {kind === "withheld" && <Icon icon={EyeOff} />}
          {kind === "prepared" && <Icon icon={PencilRuler} />}
        </span>
      )),
  );
}

export function Scrubber({ period }: { period: Period }) {
  const slider = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => slider.current?.focus(), []);
  const { start, end } = period;
  const seq = clamp(position.value, start, end);
  const place = t("timeline.place", { place: seq - start, count: end - start });
  return (
    <div class="scrubber">
      <Landmarks period={period} />
      <div class="track" style={{ "--played": shareOf(period, seq) }}>
        <Bands period={period} />
      </div>
      <input
        ref={slider}
        type="range"
        min={start}
        max={end}
        value={seq}
        aria-label={t("timeline.position")}
        aria-valuetext={heading.value ? `${sayCapitalised(heading.value.text)}, ${place}` : place}
        onInput={(event) => seek(event.currentTarget.valueAsNumber, period)}
        onKeyDown={key}
        onPointerDown={hold}
      />
    </div>
  );
}
