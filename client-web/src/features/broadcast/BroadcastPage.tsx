/** A spectator's table with no controls, for a stream or a big screen. */

import { signal, useSignalEffect } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { explainError, t } from "../../i18n";
import { startRenderer } from "../../map/render/renderer";
import { connection, isDisconnected } from "../../net/server";
import { scene } from "../../state/currentScene";
import { manifest } from "../../state/ruleSystem";
import { me, presence } from "../../state/session";
import { inPast } from "../../state/view";
import { Logo } from "../../ui/Logo";
import { encounter } from "../combat/currentEncounter";
import { paused } from "../gmControls/pauseAndViewAs";
import { RuleMarks } from "../ruleMarks/RuleMarks";
import { SoundPlayer } from "../sounds/SoundPlayer";
import { sight } from "../vision/visibleAreas";
import { followAction } from "./autoCamera";
import { Backdrop } from "./Backdrop";
import type { Variant } from "./broadcastLink";
import { RollTicker } from "./RollTicker";
import { Scoreboard } from "./Scoreboard";

/** The panels are laid out for one size, and fill the same share of any stream. */
const fitting = () => Math.max(Math.min(innerWidth / 1120, innerHeight / 630), 0.75);
const scale = signal(fitting());
const undrawable = signal(false);

function Slate({ title, text }: { title: string; text?: string }) {
  return (
    <div class="slate">
      <Logo />
      <h1>{title}</h1>
      {text && <p>{text}</p>}
    </div>
  );
}

function Field() {
  const canvas = useRef<HTMLCanvasElement>(null);
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!canvas.current) return;
    startRenderer(canvas.current).then(
      () => frame.current && followAction(frame.current),
      (error) => {
        console.error(error);
        undrawable.value = true;
      },
    );
  }, []);
  return (
    <>
      <div class="board">
        <canvas ref={canvas} />
        <RuleMarks />
      </div>
      <div ref={frame} class="viewfinder" />
    </>
  );
}

function Programme({ variant }: { variant: Variant }) {
  const [world, fight] = [presence.value?.world ?? "", encounter.value];
  const mapped = variant === "broadcast";
  const { name: place, picture } = scene.value ?? {};
  return (
    <>
      {/* Even blurred, the picture would give away what the fog hides. */}
      {mapped && picture && !sight.value && <Backdrop key={picture} picture={picture} />}
      {mapped && <Field />}
      {mapped && !place && <Slate title={world} text={t("broadcast.waiting")} />}
      {undrawable.value && <Slate title={world} text={t("map.cannotDraw")} />}
      {fight && <Scoreboard encounter={fight} />}
      <header class={mapped && place && !fight ? "billing plate" : "unseen"}>
        <h1>{world || t("broadcast.title")}</h1>
        {place !== world && <p>{place}</p>}
      </header>
      <RollTicker />
      {mapped && <SoundPlayer />}
      {inPast.value && <p class="rerun plate">{t("broadcast.replay")}</p>}
      {paused.value && !inPast.value && <p class="rerun plate">{t("pause.banner")}</p>}
    </>
  );
}

function Content({ variant }: { variant: Variant }) {
  const ended = connection.ended.value;
  if (ended) return <Slate title={explainError(ended)} text={t("broadcast.ended")} />;
  if (me.value && me.value.role !== "spectator") {
    return <Slate title={t("broadcast.refused")} text={t("broadcast.refused.why")} />;
  }
  const blocked = connection.status.value === "blocked";
  return (
    <>
      {me.value && manifest.value ? (
        <Programme variant={variant} />
      ) : (
        variant === "broadcast" && <Slate title={t("broadcast.connecting")} />
      )}
      {isDisconnected.value && (
        <p class="signal-lost plate" role="status">
          {t(blocked ? "status.blocked" : "broadcast.reconnecting")}
        </p>
      )}
    </>
  );
}

export function BroadcastPage({ token, variant }: { token: string; variant: Variant }) {
  useLayoutEffect(() => {
    document.documentElement.dataset.view = variant;
    addEventListener("resize", () => (scale.value = fitting()));
    connection.open(token);
  }, [token, variant]);
  useSignalEffect(() => {
    const parts = [t("broadcast.title"), presence.value?.world, "Tabard"];
    document.title = parts.filter(Boolean).join(" · ");
  });
  return (
    <main class="broadcast" style={{ "--scale": scale.value }}>
      <Content variant={variant} />
    </main>
  );
}
