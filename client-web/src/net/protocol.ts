// Generated from the Python models by `scripts/check --fix`. Do not edit.

export type ClientMessage = Hello | Command | Query | Hand | Ping;

export type ServerMessage = Snapshot | Delta | Ack | Refused | Presence | HandSeen | PingSeen;

export interface Ack {
  t: "ack";
  id: string;
  seq: number;
  result: unknown;
}

export interface BarInput {
  label: string;
  value: number;
  max: number;
  colour?: string;
}

export interface BarView {
  label: string;
  value: number;
  max: number;
  colour: string;
}

export interface ById {
  id: string;
}

export interface ChatSend {
  text: string;
  mode?: "public" | "gm" | "blind" | "self";
  speaker?: string | null;
}

export interface Collections {
  stage: StageView;
  scenes: SceneView;
  tokens: TokenView;
  walls: WallView;
  lights: LightView;
  messages: MessageView;
}

export interface Command {
  id: string;
  name: string;
  args?: Record<string, unknown>;
  t: "command";
}

export interface Commands {
  "scene.create": SceneCreate;
  "scene.update": SceneUpdate;
  "scene.activate": SceneActivate;
  "scene.delete": ById;
  "tokens.create": TokensCreate;
  "tokens.move": TokensMove;
  "tokens.update": TokensUpdate;
  "tokens.delete": TokensDelete;
  "token.create": TokenCreate;
  "token.move": Move;
  "token.update": TokenUpdate;
  "token.delete": ById;
  "wall.create": WallCreate;
  "door.set": DoorSet;
  "scene.import": SceneImport;
  "chat.send": ChatSend;
}

export interface Delta {
  t: "delta";
  seq: number;
  ops: Array<["put", string, string, Record<string, unknown>] | ["patch", string, string, Record<string, unknown>] | ["drop", string, string]>;
}

export interface DoorSet {
  id: string;
  state: "open" | "closed" | "locked";
}

export interface Hand {
  t: "hand";
  scene?: string | null;
  at?: Point | null;
  drag?: Array<Move>;
}

export interface HandSeen {
  t: "hand";
  seat: string;
  scene: string | null;
  at: Point | null;
  drag: Array<Move>;
}

export interface Hello {
  t: "hello";
  protocol: number;
  token: string;
  since?: number | null;
  run?: string | null;
}

export interface ImportNote {
  code: "outside_picture" | "lights_outside" | "zero_length" | "unreadable_parts" | "picture_missing" | "picture_proportions" | "objects_do_not_block" | "grid_guessed";
  values: Record<string, number>;
}

export interface ImportReport {
  scene: string;
  cells: [number, number];
  walls: number;
  object_walls: number;
  doors: number;
  secret_doors: number;
  lights: number;
  tokens: number;
  warnings: Array<string>;
  notes: Array<ImportNote>;
}

export interface InlineRoll {
  source: string;
  roll: Roll;
}

export interface Invitation {
  seat: string;
  token: string;
  url: string;
}

export interface LightView {
  id: string;
  scene: string;
  x: number;
  y: number;
  bright: number;
  dim: number;
  colour: string;
  intensity: number;
}

export interface LinkInfo {
  id: string;
  created: number;
}

export interface MapLight {
  x: number;
  y: number;
  bright: number;
  dim: number;
  colour: string;
  intensity: number;
}

export interface MapWall {
  x1: number;
  y1: number;
  x2: number;
  y2: number;
  kind: "wall" | "object" | "door";
  state?: "open" | "closed" | "locked" | null;
}

export interface MessageView {
  id: string;
  seq: number;
  time: number;
  seat: string;
  author: string;
  speaker: string | null;
  voice: "plain" | "ic" | "ooc" | "emote";
  mode: "public" | "gm" | "blind" | "self" | "whisper";
  to: Array<string>;
  to_gm: boolean;
  text: string;
  roll: Roll | null;
  inline: Array<InlineRoll>;
}

export interface Move {
  x: number;
  y: number;
  id: string;
}

export interface NewSeat {
  role: "gm" | "player" | "spectator";
  name?: string | null;
}

export interface NewWorld {
  name: string;
  system?: string;
  demo?: "en" | "fr" | null;
}

export interface Person {
  seat: string;
  name: string;
  role: "gm" | "player" | "spectator";
  colour: string;
  here: boolean;
}

export interface PictureInfo {
  picture: string;
  width: number;
  height: number;
}

export interface Ping {
  t: "ping";
  scene: string;
  at: Point;
}

export interface PingSeen {
  t: "ping";
  seat: string;
  scene: string;
  at: Point;
}

export interface Point {
  x: number;
  y: number;
}

export interface Presence {
  t: "presence";
  world: string;
  people: Array<Person>;
  spectators: number | null;
  run: string;
}

export interface Query {
  id: string;
  name: string;
  args?: Record<string, unknown>;
  t: "query";
}

export interface Refused {
  t: "refused";
  id: string | null;
  code: string;
  message: string;
  values: Record<string, string | number>;
}

export interface Roll {
  formula: string;
  total: number;
  terms: Array<Term>;
  comment: string;
}

export interface SceneActivate {
  id: string | null;
}

export interface SceneCreate {
  name: string;
  width: number;
  height: number;
  vision?: boolean;
  picture?: string | null;
  distance?: number;
  unit?: "m" | "ft";
  grid_shown?: boolean;
  objects_block?: boolean;
}

export interface SceneImport {
  name: string;
  width: number;
  height: number;
  vision?: boolean;
  picture?: string | null;
  distance?: number;
  unit?: "m" | "ft";
  grid_shown?: boolean;
  objects_block?: boolean;
  baked_lighting?: boolean;
  walls: Array<MapWall>;
  lights: Array<MapLight>;
}

export interface SceneUpdate {
  id: string;
  name?: string;
  width?: number;
  height?: number;
  picture?: string | null;
  distance?: number;
  unit?: "m" | "ft";
  grid_shown?: boolean;
  objects_block?: boolean;
}

export interface SceneView {
  id: string;
  name: string;
  order: number;
  width: number;
  height: number;
  picture: string | null;
  distance: number;
  unit: "m" | "ft";
  grid_shown: boolean;
  objects_block: boolean;
}

export interface SeatChange {
  name?: string | null;
  colour?: string | null;
}

export interface SeatInfo {
  id: string;
  name: string;
  role: "gm" | "player" | "spectator";
  colour: string;
  links: Array<LinkInfo>;
}

export interface Seating {
  seats: Array<SeatInfo>;
  link: string;
  address: string;
  local: boolean;
}

export interface Snapshot {
  t: "snapshot";
  seq: number;
  seat: string;
  role: "gm" | "player" | "spectator";
  view: Record<string, Record<string, Record<string, unknown>>>;
}

export interface StageView {
  id: string;
  scene: string | null;
}

export interface Term {
  kind: "dice" | "number" | "symbol";
  text: string;
  value: number | null;
  label: string;
  sides: number | "fate" | "coin" | null;
  tally: "successes" | "failures" | "margin" | null;
  faces: Array<number>;
  values: Array<number>;
  dropped: Array<number>;
  rerolled: Array<number>;
  exploded: Array<number>;
  successes: Array<number>;
  failures: Array<number>;
  kept: boolean;
}

export interface TokenCreate {
  x: number;
  y: number;
  scene: string;
  name: string;
  size?: number;
  facing?: number;
  picture?: string | null;
  colour?: string | null;
  owner?: string | null;
  hidden?: boolean;
  bars?: Array<BarInput>;
  bars_shown?: boolean;
  conditions?: Array<string>;
}

export interface TokenUpdate {
  id: string;
  name?: string;
  size?: number;
  facing?: number;
  picture?: string | null;
  colour?: string;
  owner?: string | null;
  hidden?: boolean;
  bars?: Array<BarInput>;
  bars_shown?: boolean;
  conditions?: Array<string>;
}

export interface TokenView {
  id: string;
  scene: string;
  name: string;
  x: number;
  y: number;
  size: number;
  facing: number;
  picture: string | null;
  colour: string;
  owner: string | null;
  hidden: boolean;
  bars: Array<BarView>;
  bars_shown: boolean;
  conditions: Array<string>;
}

export interface TokensCreate {
  tokens: Array<TokenCreate>;
}

export interface TokensDelete {
  ids: Array<string>;
}

export interface TokensMove {
  moves: Array<Move>;
}

export interface TokensUpdate {
  updates: Array<TokenUpdate>;
}

export interface WallCreate {
  x1: number;
  y1: number;
  x2: number;
  y2: number;
  scene: string;
  door?: boolean;
}

export interface WallView {
  id: string;
  scene: string;
  x1: number;
  y1: number;
  x2: number;
  y2: number;
  kind: "wall" | "object" | "door";
  state: "open" | "closed" | "locked" | null;
}

export interface WorldChange {
  name: string;
}

export interface WorldInfo {
  id: string;
  name: string;
  system: string;
  played: number;
}

export interface WorldOpening {
  seat_name?: string;
}

export const PROTOCOL = 1;

export const CLOSE_REFUSED = 4403;

export const LARGEST_FRAME = 262144;

export const WINDOW = 100;

export const REFUSALS = {
  "frame_not_binary": "Frames must be binary msgpack, not text.",
  "frame_malformed": "This frame is not one msgpack map of plain values.",
  "frame_too_deep": "This frame is nested more than {limit} levels deep.",
  "frame_too_large": "This message is too large: the limit is {limit} bytes.",
  "message_unknown": "Unknown message type \u201c{name}\u201d.",
  "hello_expected": "A socket says hello first, and only once.",
  "protocol_unsupported": "Protocol {asked} is not supported: this server speaks {spoken}.",
  "body_malformed": "The request's body is not a JSON object.",
  "route_not_found": "Nothing answers \u201c{name}\u201d.",
  "link_invalid": "This link is unknown or has been revoked.",
  "world_deleted": "This world has been deleted.",
  "gm_only": "Only a GM can do that.",
  "read_only": "Spectators cannot change anything.",
  "not_owner": "\u201c{name}\u201d is not yours.",
  "own_seat": "You cannot remove the seat or the link that you are using.",
  "command_unknown": "Unknown command \u201c{name}\u201d.",
  "query_unknown": "Unknown query \u201c{name}\u201d.",
  "id_reused": "This command id was already used for a different command.",
  "argument_missing": "\u201c{field}\u201d is missing.",
  "argument_unknown": "\u201c{field}\u201d is not a known argument.",
  "argument_type": "\u201c{field}\u201d has the wrong type: expected {expected}.",
  "argument_not_finite": "\u201c{field}\u201d must be a finite number, not NaN or infinity.",
  "argument_too_small": "\u201c{field}\u201d must be at least {limit}.",
  "argument_too_large": "\u201c{field}\u201d must be at most {limit}.",
  "argument_empty": "\u201c{field}\u201d cannot be empty.",
  "argument_too_long": "\u201c{field}\u201d is too long: the limit is {limit}.",
  "argument_choice": "\u201c{field}\u201d must be one of {choices}.",
  "argument_invalid": "\u201c{field}\u201d is not in a valid form.",
  "world_not_found": "There is no world \u201c{name}\u201d.",
  "world_ambiguous": "Several worlds are called \u201c{name}\u201d: give the id.",
  "seat_not_found": "There is no such seat in this world.",
  "link_not_found": "There is no such link in this world.",
  "scene_not_found": "That scene does not exist, or no longer does.",
  "token_not_found": "That token does not exist, or no longer does.",
  "door_not_found": "That door does not exist, or no longer does.",
  "picture_not_found": "That picture is not on this server: upload it first.",
  "system_not_found": "The rule system \u201c{name}\u201d is not installed. Installed: {choices}.",
  "token_repeated": "The same token is listed twice.",
  "wall_in_the_way": "A wall or a closed door is in the way of \u201c{name}\u201d.",
  "vision_unsupported": "This version cannot limit a scene to what tokens see.",
  "chat_command_unknown": "Unknown chat command \u201c{name}\u201d.",
  "chat_empty": "There is nothing to send.",
  "chat_too_many_rolls": "A message holds at most {limit} rolls.",
  "whisper_unknown": "No GM or player is called \u201c{name}\u201d.",
  "whisper_ambiguous": "Several seats are called \u201c{name}\u201d: the GM can rename one.",
  "whisper_incomplete": "A whisper needs a name and a text, as in /w gm hello.",
  "dice_empty": "Give a formula to roll, such as 2d6+1.",
  "dice_syntax": "The formula cannot be read at \u201c{near}\u201d. A comment goes after #.",
  "dice_unfinished": "The formula stops too early.",
  "dice_too_many": "Too many dice: the limit is {limit}.",
  "dice_too_complex": "The formula is too long or too deeply nested.",
  "dice_too_large": "The formula could give a number above {limit}.",
  "dice_negative_count": "\u201c{near}\u201d could ask for a negative number of dice.",
  "dice_no_faces": "\u201c{near}\u201d could be a die with no faces.",
  "dice_division_by_zero": "\u201c{near}\u201d could be a division by zero.",
  "dice_endless": "\u201c{near}\u201d would never stop rolling.",
  "dice_modifier": "The modifier \u201c{near}\u201d does not apply there.",
  "dice_unknown_key": "The speaker has no value called \u201c@{name}\u201d.",
  "faces_missing": "The roll needs more than the {count} faces given.",
  "faces_unused": "The roll used only {count} of the faces given.",
  "face_impossible": "{face} is not a face of {near}.",
  "file_empty": "The file is empty.",
  "file_too_large": "The file is too large: the limit is {limit} MB.",
  "file_unrecognised": "This is not a picture (PNG, JPEG, WebP, GIF) or a Universal VTT map.",
  "file_foundry": "This is a Foundry scene, which this version cannot import.",
  "file_bad_json": "The file is cut or damaged: invalid JSON at line {line}, column {column}.",
  "map_invalid": "The map's \u201c{field}\u201d is missing or invalid.",
  "picture_unrecognised": "This is not a PNG, JPEG, WebP or GIF picture.",
  "picture_damaged": "The picture is cut short or damaged.",
  "picture_too_large": "The picture is too large: the limit is {limit} million pixels.",
  "storage_failed": "The server could not save this. Nothing is lost; try again.",
  "data_too_new": "This data was written by a newer Tabard. Upgrade to open it.",
  "server_fault": "The server met a fault of its own and changed nothing."
};
