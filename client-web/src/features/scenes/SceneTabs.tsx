/** The top bar's scene title, which for a GM is a strip of tabs with the scene menus. */
import { ChevronDown, FileUp, Grid3x3, Plus, Settings2 } from "lucide";
import { useLayoutEffect, useRef } from "preact/hooks";
import { formatList, t } from "../../i18n";
import { lookAtScene, scene, sceneId, scenes } from "../../state/currentScene";
import { isGm, isPlayingAsGm } from "../../state/session";
import { Avatar } from "../../ui/Avatar";
import { Button } from "../../ui/Button";
import { Icon } from "../../ui/Icon";
import { MenuButton } from "../../ui/Menu";
import { chooseMap } from "../mapFiles/importMaps";
import { editScene, newScene } from "./SceneDialog";
import { audienceOf, playersSentTo } from "./sendPlayers";

function SceneTabs() {
  const strip = useRef<HTMLDivElement>(null);
  const shown = scene.value;
  const tabs = scenes.value.map(({ id, name }) => ({
    id,
    label: name,
    icon: audienceOf(id).icon,
    detail: formatList(playersSentTo(id).map((player) => player.name)),
    run: () => lookAtScene(id),
  }));
  useLayoutEffect(() => {
    strip.current?.querySelector("[aria-current=true]")?.scrollIntoView({ inline: "center" });
  }, [sceneId.value]);
  return (
    <nav class="scenes" aria-label={t("scenes")}>
      <div ref={strip} class="tabs" onWheel={(event) => strip.current?.scrollBy(event.deltaY, 0)}>
        {tabs.map(({ id, label, icon, run }) => (
          <button
            key={id}
            type="button"
            aria-current={id === shown?.id}
            // The keyboard reaches the others through the list of all scenes.
            tabIndex={id === shown?.id ? 0 : -1}
            title={`${label} · ${audienceOf(id).text}`}
            onClick={run}
          >
            <Icon icon={icon} />
            <span>{label}</span>
            <span class="scene-players" aria-hidden="true">
              {playersSentTo(id).map(({ seat, name, colour }) => (
                <Avatar key={seat} name={name} colour={colour} />
              ))}
            </span>
          </button>
        ))}
      </div>
      {tabs.length > 1 && <MenuButton icon={ChevronDown} label={t("scene.all")} actions={tabs} />}
      {shown && isPlayingAsGm.value && (
        <Button icon={Settings2} label={t("scene.settings")} onClick={() => editScene(shown)} />
      )}
      {isPlayingAsGm.value && (
        <MenuButton
          icon={Plus}
          label={t("scene.new")}
          actions={[
            { icon: FileUp, label: t("scene.import"), run: chooseMap },
            { icon: Grid3x3, label: t("scene.blank"), run: newScene },
          ]}
        />
      )}
    </nav>
  );
}

/** Names the scene that is shown. A GM gets the tabs of all scenes instead. */
export function SceneTitle() {
  if (isGm.value) return <SceneTabs />;
  return scene.value && <span class="scene-name">{scene.value.name}</span>;
}
