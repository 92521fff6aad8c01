/** The broadcast page: a spectator's table with no controls, for a stream or a big screen. */

import { signal, useSignalEffect } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { explainError, joinDetails, t } from "../../i18n";
import { startRenderer } from "../../map/render/renderer";
import { connection, isDisconnected } from "../../net/server";
import { scene } from "../../state/currentScene";
import { manifest } from "../../state/ruleSystem";
import { me, presence } from "../../state/session";
import { inPast } from "../../state/view";
import { Logo } from "../../ui/Logo";
import { encounter } from "../combat/currentEncounter";
import { gamePaused } from "../gmControls/pauseAndViewAs";
import { RuleMarks } from "../ruleMarks/RuleMarks";
import { SoundPlayer } from "../sounds/SoundPlayer";
import { sight } from "../vision/visibleAreas";
import { startAutoCamera } from "./autoCamera";
import { Backdrop } from "./Backdrop";
import type { BroadcastVariant } from "./broadcastLink";
import { RollTicker } from "./RollTicker";
import { Scoreboard } from "./Scoreboard";

/**
 * Gives the scale at which the panels, laid out for one size, fill the same share of any stream.
 */
const panelScale = () => Math.max(Math.min(innerWidth / 1120, innerHeight / 630), 0.75);
const scale = signal(panelScale());
const rendererFailed = signal(false);

function TitleCard({ title, text }: { title: string; text?: string }) {
  return (
    <div class="title-card">
      <Logo />
      <h1>{title}</h1>
      {text && <p>{text}</p>}
    </div>
  );
}

function BroadcastMap() {
  const canvas = useRef<HTMLCanvasElement>(null);
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!canvas.current) return;
    startRenderer(canvas.current).then(
      () => frame.current && startAutoCamera(frame.current),
      (error) => {
        console.error(error);
        rendererFailed.value = true;
      },
    );
  }, []);
  return (
    <>
      <div class="board">
        <canvas ref={canvas} />
        <RuleMarks />
      </div>
      <div ref={frame} class="camera-frame" />
    </>
  );
}

function BroadcastTable({ variant }: { variant: BroadcastVariant }) {
  const [world, runningEncounter] = [presence.value?.world ?? "", encounter.value];
  const showsMap = variant === "broadcast";
  const { name: sceneName, picture } = scene.value ?? {};
  return (
    <>
      {/* Even blurred, the picture would give away what the fog hides. */}
      {showsMap && picture && !sight.value && <Backdrop key={picture} picture={picture} />}
      {showsMap && <BroadcastMap />}
      {showsMap && !sceneName && <TitleCard title={world} text={t("broadcast.waiting")} />}
      {rendererFailed.value && <TitleCard title={world} text={t("map.cannotDraw")} />}
      {runningEncounter && <Scoreboard encounter={runningEncounter} />}
      <header
        class={showsMap && sceneName && !runningEncounter ? "broadcast-title label-box" : "sr-only"}
      >
        <h1>{world || t("broadcast.title")}</h1>
        {sceneName !== world && <p>{sceneName}</p>}
      </header>
      <RollTicker />
      {showsMap && <SoundPlayer />}
      {inPast.value && <p class="broadcast-status label-box">{t("broadcast.replay")}</p>}
      {gamePaused.value && !inPast.value && (
        <p class="broadcast-status label-box">{t("pause.banner")}</p>
      )}
    </>
  );
}

function BroadcastContent({ variant }: { variant: BroadcastVariant }) {
  const ended = connection.ended.value;
  if (ended) return <TitleCard title={explainError(ended)} text={t("broadcast.ended")} />;
  if (me.value && me.value.role !== "spectator") {
    return <TitleCard title={t("broadcast.refused")} text={t("broadcast.refused.why")} />;
  }
  const blocked = connection.status.value === "blocked";
  return (
    <>
      {me.value && manifest.value ? (
        <BroadcastTable variant={variant} />
      ) : (
        variant === "broadcast" && <TitleCard title={t("broadcast.connecting")} />
      )}
      {isDisconnected.value && (
        <p class="signal-lost label-box" role="status">
          {t(blocked ? "status.blocked" : "broadcast.reconnecting")}
        </p>
      )}
    </>
  );
}

export function BroadcastPage({ token, variant }: { token: string; variant: BroadcastVariant }) {
  useLayoutEffect(() => {
    document.documentElement.dataset.view = variant;
    addEventListener("resize", () => (scale.value = panelScale()));
    connection.open(token);
  }, [token, variant]);
  useSignalEffect(() => {
    document.title = joinDetails([t("broadcast.title"), presence.value?.world, "Tabard"]);
  });
  return (
    <main class="broadcast" style={{ "--scale": scale.value }}>
      <BroadcastContent variant={variant} />
    </main>
  );
}
