import { signal } from "@preact/signals";
import { ArchiveRestore, Castle, Download, KeyRound, Pencil, Plus, Sparkles, Trash2 } from "lucide";
import { useEffect } from "preact/hooks";
import { askNewName } from "../dialogs/NameDialog";
import { WorldDialog } from "../dialogs/WorldDialog";
import { explain, formatDate, language, t } from "../i18n";
import { request } from "../net/http";
import { keyring } from "../net/keyring";
import type { Invitation, NewWorld, SystemInfo, WorldInfo } from "../net/protocol";
import { Refusal } from "../net/refusal";
import { Button } from "../ui/Button";
import { confirmAction } from "../ui/Confirm";
import { openDialog, useWork } from "../ui/Dialog";
import { chooseFile } from "../ui/fields";
import { GLYPHS } from "../ui/glyphs";
import { Icon } from "../ui/Icon";
import { LanguageSwitch } from "../ui/LanguageSwitch";
import { Logo } from "../ui/Logo";
import { Notice } from "../ui/Notice";
import { attempt } from "../ui/toasts";
import { ArchiveDrop, exportWorld, restoreWorld, Transfers } from "./archiving";
import { Door } from "./Door";

const worlds = signal<WorldInfo[] | null>(null);
const systems = signal<SystemInfo[]>([]);
const failure = signal<unknown>(null);
/** What became of each archive given on this visit: a restore may outlast the host's attention. */
const restores = signal<{ file: string; world?: string; error?: unknown }[]>([]);

async function refresh(token: string): Promise<WorldInfo[]> {
  systems.value = (await request<{ systems: SystemInfo[] }>(token, "GET", "systems")).systems;
  worlds.value = (await request<{ worlds: WorldInfo[] }>(token, "GET", "worlds")).worlds;
  return worlds.value;
}

/** Go to a world as its host, through the link made last time if that still works. */
async function enter(token: string, world: string): Promise<void> {
  let link = keyring.get(`world.${world}`);
  if (link) await request(link, "GET", "seats").catch(() => (link = null));
  const opening = { seat_name: t("role.gm") };
  link ??= (await request<Invitation>(token, "POST", `worlds/${world}/open`, opening)).token;
  keyring.set(`world.${world}`, link);
  location.hash = `join=${link}`;
}

async function create(token: string, world: NewWorld): Promise<void> {
  await enter(token, (await request<{ world: string }>(token, "POST", "worlds", world)).world);
}

async function restore(token: string, file: File): Promise<void> {
  const outcome = await restoreWorld(token, file).then(
    (world) => ({ world }),
    (error) => ({ error }),
  );
  await attempt(refresh(token));
  const others = restores.value.filter((one) => one.world || one.file !== file.name);
  restores.value = [...others, { file: file.name, ...outcome }];
}

function Restores() {
  return (
    <div class="restores" role="status">
      {restores.value.map(({ file, world, error }) => {
        const name = worlds.value?.find(({ id }) => id === world)?.name;
        return error ? (
          <Notice key={file} tone="error">
            <strong>{file}</strong>
            {explain(error)}
          </Notice>
        ) : (
          name && (
            <Notice key={world} tone="info">
              {t("archive.restored", { name })}
            </Notice>
          )
        );
      })}
    </div>
  );
}

function WorldCard({ token, world }: { token: string; world: WorldInfo }) {
  const { id, name } = world;
  const system = systems.value.find((one) => one.id === world.system);
  const change = async (method: "PATCH" | "DELETE", body?: object) => {
    await request(token, method, `worlds/${id}`, body);
    await refresh(token);
  };
  const rename = () => askNewName(name, (name) => change("PATCH", { name }));
  const remove = () =>
    confirmAction({
      title: t("deleteNamed", { name }),
      text: t("lobby.deleteWarning"),
      action: t("delete"),
      run: () => change("DELETE"),
    });
  return (
    <li class="world" style={{ "--hue": Number.parseInt(id.slice(0, 4), 16) % 360 }}>
      <button type="button" class="enter" onClick={() => attempt(enter(token, id))}>
        <span class="banner">
          <Icon icon={system?.demos[0] ? GLYPHS[system.demos[0].glyph] : Castle} />
          {restores.value.some((one) => one.world === id) && (
            <span class="tag">{t("archive.justRestored")}</span>
          )}
        </span>
        <strong>{name}</strong>
        <small>
          {system?.name[language.value] ?? t("lobby.systemMissing", { name: world.system })}
        </small>
        <small>{t("lobby.played", { date: formatDate(world.played) })}</small>
      </button>
      <div class="corner">
        <Button
          icon={Download}
          label={t("archive.export", { name })}
          onClick={() => attempt(exportWorld(token, world))}
        />
        <Button icon={Pencil} label={t("renameNamed", { name })} onClick={rename} />
        <Button icon={Trash2} label={t("deleteNamed", { name })} onClick={remove} />
      </div>
    </li>
  );
}

function Demos({ token }: { token: string }) {
  const work = useWork();
  const spoken = language.value;
  return (
    <>
      <h2>{t("lobby.demos")}</h2>
      {work.notice}
      <ul class="demos">
        {systems.value.flatMap((system) =>
          system.demos.map(({ key, glyph, name, about }) => (
            <li key={system.id + key}>
              <button
                type="button"
                class="entry floating"
                disabled={work.busy}
                onClick={() =>
                  work.run(() =>
                    create(token, {
                      name: name[spoken] ?? key,
                      system: system.id,
                      demo: spoken,
                      demo_key: key,
                    }),
                  )
                }
              >
                <Icon icon={GLYPHS[glyph]} />
                <span class="about">
                  <strong>{name[spoken]}</strong>
                  <small>
                    {system.name[spoken]} · {about[spoken]}
                  </small>
                </span>
              </button>
            </li>
          )),
        )}
      </ul>
    </>
  );
}

export function Lobby({ token, open }: { token: string; open: string | null }) {
  useEffect(() => {
    refresh(token)
      .then(async (found) => {
        failure.value = null;
        keyring.stow("host", token, "lobby");
        if (open && found.some((world) => world.id === open)) await enter(token, open);
      })
      .catch((error) => {
        failure.value = error;
      });
  }, [token, open]);
  if (failure.value instanceof Refusal && failure.value.code === "link_invalid") {
    return <Door refusal={failure.value} />;
  }

  const newWorld = () =>
    openDialog(<WorldDialog systems={systems.value} run={(world) => create(token, world)} />);
  const newDemo = () => attempt(create(token, { name: t("lobby.demoName"), demo: language.value }));
  const restoreFile = (file: File) => restore(token, file);
  const revokeOthers = () =>
    confirmAction({
      title: t("lobby.revoke"),
      text: t("lobby.revokeWarning"),
      action: t("invite.revoke"),
      run: () => request(token, "DELETE", "host/other-links"),
    });
  return (
    <main class="lobby">
      <header>
        <Logo />
        <h1>Tabard</h1>
        <LanguageSwitch />
      </header>
      <div class="heading">
        <h2>{t("lobby.worlds")}</h2>
        <Button icon={ArchiveRestore} onClick={() => chooseFile("", restoreFile)}>
          {t("archive.restore")}
        </Button>
        <Button icon={Sparkles} onClick={newDemo}>
          {t("lobby.demo")}
        </Button>
        <Button icon={Plus} look="primary" onClick={newWorld}>
          {t("lobby.new")}
        </Button>
      </div>
      {failure.value ? <Notice tone="error">{explain(failure.value)}</Notice> : null}
      <Restores />
      {worlds.value?.length === 0 && <p class="empty">{t("lobby.empty")}</p>}
      <ul class="worlds">
        {worlds.value?.map((world) => (
          <WorldCard key={world.id} token={token} world={world} />
        ))}
      </ul>
      <Demos token={token} />
      <footer>
        <Button icon={KeyRound} look="quiet" onClick={revokeOthers}>
          {t("lobby.revoke")}
        </Button>
      </footer>
      <Transfers />
      <ArchiveDrop restore={restoreFile} />
    </main>
  );
}
