import {
  Bookmark,
  Ellipsis,
  FileText,
  Pause,
  Play,
  Search,
  SkipForward,
  StepBack,
  StepForward,
  X,
} from "lucide";
import { useLayoutEffect } from "preact/hooks";
import { formatNumber, formatTime, t } from "../../i18n";
import { sayCapitalised } from "../../i18n/ruleSystemText";
import { foldSidebar } from "../../map/foldSidebar";
import { isGm } from "../../state/session";
import { timelineOpen } from "../../state/uiState";
import { replayFrame } from "../../state/view";
import { Button } from "../../ui/Button";
import { Select } from "../../ui/formFields";
import { MenuButton, type MenuItem } from "../../ui/Menu";
import { showSearch } from "../history/HistoryPanel";
import { askRecap } from "../recaps/RecapDialog";
import { type Period, period, periodName, periods } from "../replay/chapterRanges";
import {
  backToPresent,
  closeTimeline,
  openPeriod,
  pause,
  running,
  setSpeed,
  speed,
  step,
  togglePlay,
} from "../replay/playback";
import { isReplaying } from "../replay/position";
import { showBookmarks } from "./BookmarksDialog";
import { chapterActions } from "./chapterMenu";
import { momentActions, ShowButton, ViewAsSelect } from "./gmReplayControls";
import { heading, useMarks } from "./landmarks";
import { PreparationNotice } from "./PreparationNotice";
import { Scrubber } from "./Scrubber";
import { WithholdingNotice } from "./WithholdingNotice";

const SPEEDS = [0.5, 1, 2, 4, 8];

/** The menu is about the point at which it was opened, so the replay waits there. */
async function moreFor({ chapter }: Period): Promise<MenuItem[]> {
  pause();
  const recap = { icon: FileText, label: t("timeline.recap"), run: () => askRecap(chapter) };
  return [recap, ...chapterActions(chapter), ...momentActions()];
}

function Clock() {
  const time = replayFrame.value?.time;
  if (!isReplaying.value) return <p class="clock on-air">{t("timeline.live")}</p>;
  return (
    <p class="clock">
      <b>{time ? formatTime(time) : t("timeline.beginning")}</b>
      {heading.value && <span>{sayCapitalised(heading.value.text)}</span>}
    </p>
  );
}

function Transport() {
  return (
    <div class="transport">
      <Button icon={StepBack} label={t("timeline.back")} onClick={() => step(-1)} />
      <Button
        icon={running.value ? Pause : Play}
        look="primary"
        label={t(running.value ? "timeline.pause" : "timeline.play")}
        onClick={togglePlay}
      />
      <Button
        icon={StepForward}
        label={t("timeline.forward")}
        disabled={!isReplaying.value}
        onClick={() => step(1)}
      />
      <Select
        bare
        label={t("timeline.speed")}
        value={speed.value}
        onChange={setSpeed}
        options={SPEEDS.map((value) => ({ value, label: `${formatNumber(value)}×` }))}
      />
      <Clock />
      {isReplaying.value && (
        <Button icon={SkipForward} onClick={backToPresent}>
          <span class="roomy">{t("timeline.present")}</span>
        </Button>
      )}
    </div>
  );
}

function Deck({ shown }: { shown: Period }) {
  useMarks(shown);
  const choose = (id: string) => openPeriod(periods.value.find((one) => one.id === id) ?? shown);
  return (
    <section class="timeline floating" aria-label={t("timeline")}>
      <div class="shelf">
        <Select
          bare
          label={t("chapter")}
          value={shown.id}
          onChange={choose}
          options={periods.value.map((one) => ({ value: one.id, label: periodName(one) }))}
        />
        {isGm.value && <ViewAsSelect />}
        <span class="spacer" />
        {isGm.value && <ShowButton />}
        <Button icon={Search} label={t("history.search")} onClick={showSearch} />
        <Button icon={Bookmark} label={t("bookmarks")} onClick={showBookmarks} />
        {isGm.value ? (
          <MenuButton icon={Ellipsis} label={t("timeline.more")} actions={() => moreFor(shown)} />
        ) : (
          <Button
            icon={FileText}
            label={t("timeline.recap")}
            onClick={() => askRecap(shown.chapter)}
          />
        )}
        <Button icon={X} label={t("timeline.close")} onClick={closeTimeline} />
      </div>
      <Scrubber period={shown} />
      <Transport />
    </section>
  );
}

function Timeline() {
  // A phone has no room for the map, the timeline and the panels. Subtitles stand for the chat.
  useLayoutEffect(foldSidebar, []);
  return (
    <>
      <PreparationNotice />
      <WithholdingNotice />
      {period.value && <Deck shown={period.value} />}
    </>
  );
}

export const OpenTimeline = () => (timelineOpen.value ? <Timeline /> : null);
