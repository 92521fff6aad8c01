/** The conditions that have a picture and a translation. Any other text is a condition too. */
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
import { formatNumber, t } from "../i18n";
import type { BarView } from "../net/protocol";

export const CONDITIONS = {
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

export const conditionLook = (name: string): { icon: IconNode; colour: string } =>
  isKnown(name) ? CONDITIONS[name] : { icon: Tag, colour: "#e8b04b" };

export const conditionName = (name: string) => (isKnown(name) ? t(`condition.${name}`) : name);

export const describeBar = ({ label, value, max }: BarView) =>
  `${label} ${formatNumber(value)}/${formatNumber(max)}`;
