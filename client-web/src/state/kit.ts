/** What a feature can add to the page: the type of its kit, and of the tools and layers in it. */

import type { IconNode } from "lucide";
import type { Container, Renderer } from "pixi.js";
import type { ComponentType } from "preact";
import type { Key, Words } from "../i18n/catalogue";
import type { SendCommand } from "../net/commandBatches";
import type {
  ActionKind,
  ActorView,
  FieldView,
  ItemView,
  MessageView,
  PingSeen,
  Point,
  TokenView,
} from "../net/protocol";
import type { MenuItem } from "../ui/Menu";
import type { View } from "./viewDeltas";

/** What a press that moves does. It gets screen points, and ends or is cancelled. */
export interface Drag {
  move(to: Point, event: PointerEvent): void;
  end?(): void;
  /** Runs after `end` too. */
  clear?(): void;
}

/** Where a layer can lie, from the bottom up. Those at one depth follow the order of their kits. */
export const LAYER_ORDER = [
  "picture",
  "props",
  "grid",
  "light",
  "templates",
  "fog",
  "drawings",
  "walls",
  "pins",
  "guides",
  "tokens",
  "handles",
  "rulers",
] as const;
export type LayerName = (typeof LAYER_ORDER)[number];

/** One layer of the map. Nothing is drawn unless some layer asks for it. */
export interface Layer {
  readonly root: Container;
  /** Bring the drawing in line with the state. It runs again when a signal that it read changes. */
  sync(): void;
  /** Advance what is in motion by `elapsed` milliseconds; true while something still is. */
  animate?(elapsed: number): boolean;
  /** Paint its 2D canvases, if `sync` has outdated them: before a frame, or while one waits. */
  paint?(): void;
  /** Draw into textures of its own, just before a frame. */
  prepare?(renderer: Renderer): void;
  /** The graphics context is back, without what had been drawn into textures. */
  onContextRestored?(): void;
  /** Where it has drawn each thing, in cells. A canvas has no elements for tests to look at. */
  drawnPositions?(): Point[];
}

/** What the left button or a finger does on the map while it is in hand. Points are in cells. */
export interface MapTool {
  name: string;
  icon: IconNode;
  label: Key;
  /** The letter that takes it in hand. */
  shortcut?: string;
  forGm?: boolean;
  /** A press has begun to move. The stroke gets screen points; without one, the map pans. */
  drag?(from: Point, event: PointerEvent): Drag | undefined;
  click?(at: Point, event: PointerEvent): void;
  doubleClick?(at: Point): void;
  /** True if it has dealt with the right click. */
  rightClick?(at: Point, event: PointerEvent): boolean;
  /** True if it has dealt with the key. */
  key?(event: KeyboardEvent): boolean;
  /** Its bar, shown while it is in hand. */
  Options?: ComponentType;
}

/** A tab of the sidebar. */
interface SidebarTab {
  name: string;
  icon: IconNode;
  label: Key;
  Panel: ComponentType;
  /** Beside its name, such as a count of what is unread. */
  Badge?: ComponentType;
}

/** The places of the page where features can put a component. */
export interface Slots {
  /** Over the canvas, and as large. */
  Markers: ComponentType;
  /** The same, above the markers. */
  Underlay: ComponentType;
  /** The same, above every underlay. */
  Overlay: ComponentType;
  /** At the head of the column above the map. */
  Alert: ComponentType;
  /** In the row of banners, under the alerts. */
  Banner: ComponentType;
  /** In that column, under the banners. */
  Notice: ComponentType;
  /** Under the notices: what the scene, the selection or the replay has to say. */
  Status: ComponentType;
  /** At the foot of that column. */
  Footer: ComponentType;
  /** Under every footer. */
  BottomBar: ComponentType;
  /** Over the map, between the bars. */
  Window: ComponentType;
  /** Over the whole page. */
  Popup: ComponentType;
  /** In the sidebar, under the open panel. */
  Dock: ComponentType;
  /** In the rail, under the tools. */
  Rail: ComponentType;
  /** In the top bar, after the world's name. */
  Title: ComponentType;
  /** Buttons of the top bar. */
  Buttons: ComponentType;
  /** In the corner of each message of the chat. */
  MessageMenu: ComponentType<{ message: MessageView }>;
  /** Beside the chat's send button, once a line has rolled dice. */
  LastRollButtons: ComponentType<{ line: string }>;
  /** In the header of an action's form. */
  ActionFormButtons: ComponentType<{
    kind: ActionKind;
    values: Record<string, FieldView["default"]>;
    holder: ActorView | undefined;
    item: ItemView | undefined;
  }>;
}

/** All that one feature adds to the page. */
export interface Kit extends Partial<Slots> {
  words?: Words;
  tab?: SidebarTab;
  tools?: MapTool[];
  layers?(): Partial<Record<LayerName, Layer>>;
  /** A click with the selecting tool, on no token. True if it has dealt with it. */
  click?(at: Point, event: PointerEvent): boolean;
  /** Whether such a click would do something there. */
  hasHandle?(at: Point): boolean;
  /** Lines of the map's menu, for a place or for the one selected token. */
  actions?(at: Point): MenuItem[];
  tokenActions?(token: TokenView): MenuItem[];
  /** By the character typed, in lower case and after `ctrl+` if held. True if dealt with. */
  key?(name: string, event: KeyboardEvent): boolean;
  /** Lines of the list of shortcuts: each is the gesture, a line break, and what it does. */
  shortcuts?(): string[];
  /**
   * A file dropped on the page. True if it was of a kind for this feature. Its command goes through
   * `send`, to share an entry with those of the files dropped with it.
   */
  receiveFile?(file: File, at: Point, send: SendCommand): Promise<boolean>;
  /** What is dragged from a panel to the map, by the type of its data. */
  drops?: Record<string, (data: string, at: Point) => Promise<unknown>>;
  /** The server has sent the whole view anew. */
  onSnapshot?(): void;
  /** The present view has changed from `before`. */
  onDelta?(before: View): void;
  /** Messages have just come into the chat, while the page shows the present. */
  onNewMessages?(added: MessageView[]): void;
  /** Someone has pinged the map. */
  onPing?(ping: PingSeen): void;
}
