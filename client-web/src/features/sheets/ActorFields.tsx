/** The form fields for an actor's name, picture, owner, team, size, readers and colour. */

import type { ComponentChildren } from "preact";
import { t } from "../../i18n";
import type { ActorView } from "../../net/protocol";
import { isGm, personAt } from "../../state/session";
import { players, teamById, teamOfSeat, teams } from "../../state/teams";
import { Avatar } from "../../ui/Avatar";
import {
  Choice,
  NumberField,
  optionOf,
  Select,
  Swatches,
  TextField,
  type useDraft,
} from "../../ui/formFields";
import { PictureField } from "../../ui/PictureField";

export type ActorTraits = Pick<
  ActorView,
  "name" | "picture" | "colour" | "size" | "owner" | "team" | "sharing"
>;

const SHARING = ["owner", "team", "all"] as const;

function changesForOwner(owner: string | null, traits: ActorTraits): Partial<ActorTraits> {
  const sharing = owner && traits.sharing === "owner" ? "team" : traits.sharing;
  return { owner, sharing, colour: personAt(owner)?.colour ?? traits.colour };
}

/**
 * Moves an actor to a team, whose commander must be able to read its units and tell them by their
 * colour.
 */
function changesForTeam(team: string | null, traits: ActorTraits): Partial<ActorTraits> {
  const hasPlayers = players.value.some(({ seat }) => teamOfSeat(seat) === team);
  const sharing = hasPlayers && traits.sharing === "owner" ? "team" : traits.sharing;
  const colour = (!traits.owner && teamById(team ?? "")?.colour) || traits.colour;
  return { team, sharing, colour };
}

export function ActorFields(props: {
  draft: ReturnType<typeof useDraft<ActorTraits>>;
  autofocus?: boolean;
  /** The name that it takes if none is typed. */
  placeholder?: string;
  /** The portrait that is shown until a picture is chosen. */
  portrait?: ComponentChildren;
  children?: ComponentChildren;
}) {
  const { draft, portrait, children, ...nameProps } = props;
  const { values, set, bind } = draft;
  const colour = values.colour || teamById(values.team ?? "foes")?.colour || "";
  return (
    <>
      <div class="identity">
        {portrait && !values.picture ? (
          <span class="avatar" style={{ "--seat": colour }}>
            {portrait}
          </span>
        ) : (
          <Avatar name={values.name || "?"} colour={values.colour} picture={values.picture} />
        )}
        <TextField label={t("field.name")} {...nameProps} {...bind("name")} />
        <PictureField
          value={values.picture}
          onChange={(info) => set({ picture: info?.picture ?? null })}
        />
      </div>
      {children}
      {isGm.value && (
        <div class="row">
          <Select
            label={t("field.owner")}
            value={values.owner}
            onChange={(owner) => set(changesForOwner(owner, values))}
            options={[
              { value: null, label: t("token.noOwner") },
              ...players.value.map(({ seat, name }) => ({ value: seat, label: name })),
            ]}
          />
          <Select
            label={t("field.team")}
            value={values.team}
            onChange={(team) => set(changesForTeam(team, values))}
            options={[
              { value: null, label: t(values.owner ? "team.ofOwner" : "team.ofGm") },
              ...teams.value.map(optionOf),
            ]}
          />
          <NumberField label={t("field.size")} {...bind("size")} />
        </div>
      )}
      <Choice
        label={t("field.sharing")}
        {...bind("sharing")}
        options={SHARING.map((value) => ({ value, label: t(`sharing.${value}`) }))}
      />
      <Swatches label={t("field.colour")} {...bind("colour")} />
    </>
  );
}
