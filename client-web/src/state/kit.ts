/** The `Kit` type, through which a feature adds tools, layers and components to the page. */

import type { IconNode } from "lucide";
import type { Container, Renderer } from "pixi.js";
import type { ComponentType } from "preact";
import type { Key } from "../i18n/catalogue";
import type { SendCommand } from "../net/commandBatches";
import type {
  ActionKind,
  ActorView,
  FieldView,
  ItemView,
  MessageView,
  PingSeen,
  Point,
} from "../net/protocol";
import type { MenuItem } from "../ui/Menu";
import type { View } from "./viewDeltas";

/** The handlers of one pointer drag. It gets screen points, and either ends or is cancelled. */
export interface Drag {
  move(to: Point, event: PointerEvent): void;
  end?(): void;
  /** Cleans up after the drag, whether it ended or was cancelled. */
  clear?(): void;
}

/** The map's layers from the bottom up. Those of one name follow the order of their kits. */
export const LAYER_ORDER = [
  "picture",
  "props",
  "grid",
  "light",
  "templates",
  "fog",
  "drawings",
  "walls",
  "guides",
  "tokens",
  "handles",
] as const;
export type LayerName = (typeof LAYER_ORDER)[number];

/** One layer of the map. Nothing is drawn unless some layer asks for it. */
export interface Layer {
  readonly root: Container;
  /**
   * Updates the drawing from the state. It runs again when a signal that it read changes. It may
   * return the painting of its 2D canvases: only the latest is run, before a frame or while one
   * waits.
   */
  // biome-ignore lint/suspicious/noConfusingVoidType: most layers have no return statement.
  sync(): (() => void) | void;
  /** Advances animations by `elapsed` milliseconds, and returns whether any is still running. */
  animate?(elapsed: number): boolean;
  /** Draws into textures of its own, just before a frame. */
  prepare?(renderer: Renderer): void;
  /** Called when the WebGL context is restored, which loses what was drawn into textures. */
  onContextRestored?(): void;
  /** Returns where it drew each object, in cells. A canvas has no elements for tests to inspect. */
  drawnPositions?(): Point[];
}

/** A map tool: what the left button or a finger does while it is active. Points are in cells. */
export interface MapTool {
  name: string;
  icon: IconNode;
  label: Key;
  /** The letter that activates it. */
  shortcut?: string;
  forGm?: boolean;
  /** Starts a drag, which gets screen points. If it returns none, the map pans. */
  drag?(from: Point, event: PointerEvent): Drag | undefined;
  click?(at: Point, event: PointerEvent): void;
  doubleClick?(at: Point): void;
  /** Returns true if it has handled the right click. */
  rightClick?(at: Point): boolean;
  /** Returns true if it has handled the key. */
  key?(event: KeyboardEvent): boolean;
  /** Its bar of options, shown while it is active. */
  Options?: ComponentType;
  /** The SVG shapes that it shows over the map while it is active, in the overlays' pixels. */
  Preview?: ComponentType;
}

/** A tab of the sidebar. */
interface SidebarTab {
  name: string;
  icon: IconNode;
  label: Key;
  Panel: ComponentType;
  /** Shown beside its name, such as a count of unread messages. */
  Badge?: ComponentType;
}

/** The places of the page where features can put a component. */
export interface Slots {
  /** Over the canvas, and as large as it. */
  Markers: ComponentType;
  /** As large as the canvas, above the markers. */
  Underlay: ComponentType;
  /** As large as the canvas, above every underlay. */
  Overlay: ComponentType;
  /** At the head of the column above the map. */
  Alert: ComponentType;
  /** In the row of banners, under the alerts. */
  Banner: ComponentType;
  /** In the column above the map, under the banners. */
  Notice: ComponentType;
  /** Under the notices: what the scene, the selection or the replay has to say. */
  Status: ComponentType;
  /** At the foot of the column above the map. */
  Footer: ComponentType;
  /** Under every footer. */
  BottomBar: ComponentType;
  /** Over the map, between the bars. */
  Window: ComponentType;
  /** Over the whole page. */
  Popup: ComponentType;
  /** In the sidebar, under the open panel. */
  Dock: ComponentType;
  /** In the toolbar, under the tools. A GM's is already full in a window 700 pixels high. */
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
  tab?: SidebarTab;
  tools?: MapTool[];
  layers?(): Partial<Record<LayerName, Layer>>;
  /** Gets a click of the select tool on no token. Returns true if it has handled it. */
  click?(at: Point): boolean;
  /** Whether a click with the select tool would do something at this point. */
  hasHandle?(at: Point): boolean;
  /** Items of the map's menu, for a point. */
  actions?(at: Point): MenuItem[];
  /** Gets the character typed, in lower case and after `ctrl+` if held. True if handled. */
  key?(name: string, event: KeyboardEvent): boolean;
  /** Lines of the list of shortcuts: each is the gesture, a line break, and what it does. */
  shortcuts?(): string[];
  /**
   * Gets a file dropped on the page, and returns true if it is of a kind for this feature. Its
   * command goes through `send`, to share an entry with those of the files dropped with it.
   */
  receiveFile?(file: File, at: Point, send: SendCommand): Promise<boolean>;
  /** Handlers for what is dragged from a panel to the map, by the type of its data. */
  drops?: Record<string, (data: string, at: Point) => Promise<unknown>>;
  /** Called when the server has sent the whole view anew. */
  onSnapshot?(): void;
  /** Called when the present view has changed from `before`. */
  onDelta?(before: View): void;
  /** Called when messages come into the chat while the page shows the present. */
  onNewMessages?(added: MessageView[]): void;
  /** Called when someone pings the map. */
  onPing?(ping: PingSeen): void;
}
