/** Gives the icons, colours and names of tokens' conditions. Any other text is a condition too. */

import {
  ArrowDownToLine,
  Droplets,
  EyeOff,
  Flame,
  FlaskConical,
  Ghost,
  type IconNode,
  Link,
  Moon,
  Shield,
  Skull,
  Snowflake,
  Tag,
  Zap,
} from "lucide";
import { formatNumber, t } from "../../i18n";
import { barLabel, w } from "../../i18n/ruleSystemText";
import type { BarView, TokenView } from "../../net/protocol";
import { manifest } from "../../state/ruleSystem";
import { ACCENT_COLOUR } from "../../ui/colours";
import { GLYPHS } from "../../ui/ruleSystemIcons";

const CONDITIONS = {
  prone: { icon: ArrowDownToLine, colour: "#d8c9a8" },
  stunned: { icon: Zap, colour: "#ffd95e" },
  poisoned: { icon: FlaskConical, colour: "#8fe36b" },
  bleeding: { icon: Droplets, colour: "#ff7d7d" },
  burning: { icon: Flame, colour: "#ffa14f" },
  frozen: { icon: Snowflake, colour: "#9fe3ff" },
  blinded: { icon: EyeOff, colour: "#c4c8d6" },
  frightened: { icon: Ghost, colour: "#c9aeff" },
  restrained: { icon: Link, colour: "#e0b389" },
  asleep: { icon: Moon, colour: "#9db4ff" },
  shielded: { icon: Shield, colour: "#7cc4ff" },
  dead: { icon: Skull, colour: "#f2f2f2" },
};

const isKnown = (name: string): name is keyof typeof CONDITIONS => Object.hasOwn(CONDITIONS, name);

const declared = (name: string) => manifest.value?.conditions.find(({ key }) => key === name);

/** Lists the keys of the built-in conditions and of the rule system's own. */
export const allConditions = () => [
  ...new Set(
    Object.keys(CONDITIONS).concat(manifest.value?.conditions.map(({ key }) => key) ?? []),
  ),
];

export function conditionLook(name: string): { icon: IconNode; colour: string } {
  const own = declared(name);
  if (own) return { icon: GLYPHS[own.glyph], colour: own.colour };
  return isKnown(name) ? CONDITIONS[name] : { icon: Tag, colour: ACCENT_COLOUR };
}

export function conditionName(name: string): string {
  if (declared(name)) return w(`condition.${name}`);
  return isKnown(name) ? t(`condition.${name}`) : name;
}

/** Names a token's condition, with the rounds that it has left if it has a timer. */
export function describeCondition({ timers }: TokenView, key: string): string {
  const [name, count] = [conditionName(key), Object.hasOwn(timers, key) ? timers[key] : undefined];
  return count === undefined
    ? name
    : t(count ? "condition.lasts" : "condition.ends", { name, count });
}

export const describeBar = (bar: BarView) =>
  `${barLabel(bar)} ${formatNumber(bar.value)}/${formatNumber(bar.max)}`;
