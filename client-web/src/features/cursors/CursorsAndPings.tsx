/** Cursors and pings. They are elements above the canvas, so moving one redraws no map. */

import { MousePointer2 } from "lucide";
import { useEffect } from "preact/hooks";
import { camera, glideTo } from "../../map/camera";
import type { PingSeen, Point } from "../../net/protocol";
import { sceneId } from "../../state/currentScene";
import { remoteGestures } from "../../state/remoteGestures";
import { me, personAt } from "../../state/session";
import { inPast } from "../../state/view";
import { Icon } from "../../ui/Icon";
import { pings } from "./pings";

function Marker(props: { kind: "cursor" | "ping"; seat: string; at: Point }) {
  const person = personAt(props.seat);
  if (!person) return null;
  const { zoom } = camera.value;
  const translate = `${props.at.x * zoom}px ${props.at.y * zoom}px`;
  return (
    <div class={props.kind} style={{ translate, "--seat": person.colour }}>
      {props.kind === "cursor" && <Icon icon={MousePointer2} />}
      <span>{person.name}</span>
    </div>
  );
}

function PingMarker({ ping: { seat, at, pull } }: { ping: PingSeen }) {
  useEffect(() => {
    if (pull && seat !== me.value?.seat) glideTo(at);
  }, []);
  return <Marker kind="ping" seat={seat} at={at} />;
}

export function CursorsAndPings() {
  const { x, y } = camera.value;
  const here = ({ scene }: { scene: string | null }) => scene === sceneId.value && !inPast.value;
  return (
    <div class="gestures" style={{ translate: `${x}px ${y}px` }} aria-hidden="true">
      {Object.values(remoteGestures.value)
        .filter(here)
        .map(({ seat, at }) => at && <Marker key={seat} kind="cursor" seat={seat} at={at} />)}
      {pings.value.filter(here).map((ping) => (
        <PingMarker key={ping} ping={ping} />
      ))}
    </div>
  );
}
