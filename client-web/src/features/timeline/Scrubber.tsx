/**
 * The timeline's slider, with its landmarks and its bands of withheld, prepared or undone entries.
 */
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
import { clamp } from "../../geometry/clamp";
import { formatTime, t } from "../../i18n";
import { sayCapitalised } from "../../i18n/ruleSystemText";
import type { Landmark } from "../../net/protocol";
import { live } from "../../state/view";
import { Icon } from "../../ui/Icon";
import type { Period } from "../replay/periods";
import { seek, setScrubbing, stepReplay, togglePlay } from "../replay/playback";
import { replayPosition } from "../replay/position";
import { currentLandmark, seekLandmark, spaceOutLandmarks, timelineMarks } from "./landmarks";
import { stretchToWithhold } from "./WithholdingNotice";

const LANDMARK_PX = 22;

const ICONS: Partial<Record<Landmark["kind"], IconNode>> = {
  scene: MapIcon,
  outcome: Flag,
  critical: Zap,
  bookmark: Bookmark,
  rewind: Rewind,
};

/**
 * These keys replace the slider's own steps, which would stop at entries that show this seat
 * nothing.
 */
const KEY_ACTIONS: Record<string, () => unknown> = {
  ArrowLeft: () => stepReplay(-1),
  ArrowDown: () => stepReplay(-1),
  ArrowRight: () => stepReplay(1),
  ArrowUp: () => stepReplay(1),
  PageUp: () => seekLandmark(-1),
  PageDown: () => seekLandmark(1),
  " ": togglePlay,
};

function handleKey(event: KeyboardEvent): void {
  if (!Object.hasOwn(KEY_ACTIONS, event.key)) return;
  event.preventDefault();
  KEY_ACTIONS[event.key]?.();
}

function startScrubbing(): void {
  const released = new AbortController();
  released.signal.onabort = () => setScrubbing(false);
  setScrubbing(true);
  for (const name of ["pointerup", "pointercancel"]) {
    addEventListener(name, () => released.abort(), { signal: released.signal });
  }
}

const fractionOf = ({ start, end }: Period, seq: number) =>
  end > start ? clamp((seq - start) / (end - start), 0, 1) : 1;

function LandmarkIcon({ kind, text }: Landmark) {
  const icon = ICONS[kind];
  if (icon) return <Icon icon={icon} />;
  return <i>{kind === "round" && typeof text === "object" && String(text.values.round)}</i>;
}

/**
 * Shows a button for each landmark. Tab skips them, since the slider's keys go from one to the
 * next.
 */
function Landmarks({ period }: { period: Period }) {
  const row = useRef<HTMLDivElement>(null);
  const width = useSignal(600);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => (width.value = row.current?.clientWidth || 600));
    if (row.current) observer.observe(row.current);
    return () => observer.disconnect();
  }, [width]);
  const all = timelineMarks.value?.landmarks;
  const gap = ((period.end - period.start) * LANDMARK_PX) / width.value;
  const drawn = useMemo(() => spaceOutLandmarks(all ?? [], gap), [all, gap]);
  return (
    <div ref={row} class="landmarks">
      {drawn.map((landmark) => {
        const label = `${sayCapitalised(landmark.text)} · ${formatTime(landmark.time)}`;
        const fraction = fractionOf(period, landmark.seq);
        return (
          <button
            key={landmark.seq}
            type="button"
            tabIndex={-1}
            class={`landmark at-${landmark.kind} ${fraction < 0.5 ? "early" : ""}`}
            style={{ "--at": fraction }}
            aria-label={label}
            data-tip={label}
            onClick={() => seek(landmark.seq)}
          >
            <LandmarkIcon {...landmark} />
          </button>
        );
      })}
    </div>
  );
}

function StretchBands({ period }: { period: Period }) {
  const own = Object.values(live.withheld.value).map(({ first, last }) => [first, last] as const);
  const kinds = {
    prepared: timelineMarks.value?.prepared ?? [],
    abandoned: timelineMarks.value?.abandoned ?? [],
    withheld: own.length ? own : (timelineMarks.value?.withheld ?? []),
    marked: stretchToWithhold.value ? [stretchToWithhold.value] : [],
  };
  return Object.entries(kinds).flatMap(([kind, spans]) =>
    spans
      .filter(([first, last]) => last > period.start && first <= period.end)
      .map(([first, last]) => (
        <span
          key={`${kind} ${first} ${last}`}
          class={`band ${kind}`}
          style={{
            "--at": fractionOf(period, first - 0.5),
            "--to": fractionOf(period, last + 0.5),
          }}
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
  const seq = clamp(replayPosition.value, start, end);
  const place = t("timeline.place", { place: seq - start, count: end - start });
  return (
    <div class="scrubber">
      <Landmarks period={period} />
      <div class="track" style={{ "--played": fractionOf(period, seq) }}>
        <StretchBands period={period} />
      </div>
      <input
        ref={slider}
        type="range"
        min={start}
        max={end}
        value={seq}
        aria-label={t("timeline.position")}
        aria-valuetext={
          currentLandmark.value ? `${sayCapitalised(currentLandmark.value.text)}, ${place}` : place
        }
        onInput={(event) => seek(event.currentTarget.valueAsNumber, period)}
        onKeyDown={handleKey}
        onPointerDown={startScrubbing}
      />
    </div>
  );
}
