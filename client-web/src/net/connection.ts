import { decode, encode } from "@msgpack/msgpack";
import { signal } from "@preact/signals";
import { declareOrigin } from "./http";
import {
  type Ack,
  CLOSE_REFUSED,
  type ClientMessage,
  type Hand,
  LARGEST_FRAME,
  type Ping,
  PROTOCOL,
  type Replayed,
  type Screen,
  type ServerMessage,
} from "./protocol";
import { Refusal } from "./refusal";

/** `blocked`: the server answers over HTTP, but no websocket gets through. */
export type Status = "connecting" | "online" | "offline" | "blocked";

interface Unanswered {
  frame: Uint8Array<ArrayBuffer>;
  /** Whether it is a command, which leaving the page would lose. */
  changes: boolean;
  resolve(answer: Ack | Replayed): void;
  reject(refusal: Refusal): void;
}

const QUIET_MS = 5000;
const LONGEST_PAUSE_MS = 3000;

const pack = (message: ClientMessage) => encode(message, { ignoreUndefined: true }).slice();
const newId = () => crypto.getRandomValues(new BigUint64Array(2)).join("-");

/** One seat's socket. It comes back by itself, and resends whatever got no answer. */
export class Connection {
  readonly status = signal<Status>("connecting");
  /** Set once the server has said that coming back is useless. */
  readonly ended = signal<Refusal | null>(null);

  token = "";

  private socket: WebSocket | null = null;
  private seq: number | null = null;
  private run: string | null = null;
  private failures = 0;
  private neverOpened = 0;
  private answeredBefore = false;
  private timer = 0;
  private readonly unanswered = new Map<string, Unanswered>();

  constructor(private readonly receive: (message: ServerMessage) => void) {}

  open(token: string): void {
    this.token = token;
    this.dial();
    addEventListener("online", () => this.socket || this.ended.value || this.dial());
    addEventListener("beforeunload", (event) => {
      const unsent = [...this.unanswered.values()].some(({ changes }) => changes);
      if (unsent && this.status.value !== "online" && !this.ended.value) event.preventDefault();
    });
  }

  async ask<Result>(t: "command" | "query", name: string, args: object): Promise<Result> {
    return (await this.acknowledged(t, name, args)).result as Result;
  }

  acknowledged(t: "command" | "query", name: string, args: object): Promise<Ack> {
    return this.request({ t, id: newId(), name, args: { ...args } });
  }

  replay(seq: number, seat: string | null): Promise<Replayed> {
    return this.request({ t: "replay", id: newId(), seq, as: seat });
  }

  private request<Answer>(message: ClientMessage & { id: string }): Promise<Answer> {
    const frame = pack(message);
    return new Promise<unknown>((resolve, reject) => {
      if (frame.length > LARGEST_FRAME) {
        return reject(new Refusal("frame_too_large", { limit: LARGEST_FRAME }));
      }
      this.unanswered.set(message.id, { frame, changes: message.t === "command", resolve, reject });
      if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(frame);
    }) as Promise<Answer>;
  }

  /** Gestures are only worth sending now. */
  gesture(message: Hand | Ping | Screen): void {
    if (this.status.value === "online") this.socket?.send(pack(message));
  }

  private dial(): void {
    const address = new URL("ws", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    declareOrigin();
    const socket = new WebSocket(address);
    let farewell: Refusal | null = null;
    this.socket = socket;
    this.neverOpened += 1;
    this.after(2 * QUIET_MS, () => this.redial());
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      this.neverOpened = 0;
      this.answeredBefore = false;
      const past = this.run ? { since: this.seq, run: this.run } : {};
      socket.send(pack({ t: "hello", protocol: PROTOCOL, token: this.token, ...past }));
      for (const { frame } of this.unanswered.values()) socket.send(frame);
      // A large first snapshot may take a while on a slow line.
      this.after(12 * QUIET_MS, () => this.redial());
    };
    socket.onmessage = ({ data }) => {
      const message = decode(data) as ServerMessage;
      if (message.t === "refused" && message.id === null) farewell = Refusal.from(message);
      this.watchSilence();
      this.handle(message);
    };
    socket.onclose = ({ code }) => {
      if (code !== CLOSE_REFUSED) return this.redial();
      this.hangUp();
      this.ended.value = farewell ?? new Refusal("link_invalid");
    };
  }

  private handle(message: ServerMessage): void {
    if (message.t === "ack" || message.t === "replay" || message.t === "refused") {
      const waiting = this.unanswered.get(message.id ?? "");
      this.unanswered.delete(message.id ?? "");
      if (message.t === "refused") waiting?.reject(Refusal.from(message));
      else waiting?.resolve(message);
      return;
    }
    this.receive(message);
    if (message.t === "presence") this.run = message.run;
    if (message.t === "snapshot" || message.t === "delta") {
      this.seq = message.seq;
      this.failures = 0;
      this.status.value = "online";
    }
  }

  /** A dead link closes nothing, so silence is met with a question that must be answered. */
  private watchSilence(): void {
    this.after(QUIET_MS, () => {
      this.socket?.send(pack({ t: "query", id: "alive", name: "socket.alive" }));
      this.after(QUIET_MS, () => this.redial());
    });
  }

  private redial(): void {
    this.hangUp();
    if (this.status.value !== "blocked") this.status.value = "offline";
    if (this.neverOpened >= 2) void this.diagnose();
    const pause = Math.min(250 * 2 ** this.failures++, LONGEST_PAUSE_MS);
    this.after(pause * (0.5 + Math.random() / 2), () => this.dial());
  }

  /** Two answers in a row, since a server that has only just come back also answers once. */
  private async diagnose(): Promise<void> {
    const answers = await fetch("healthz").then(
      (response) => response.ok,
      () => false,
    );
    if (this.neverOpened > 0)
      this.status.value = answers && this.answeredBefore ? "blocked" : "offline";
    this.answeredBefore = answers;
  }

  private hangUp(): void {
    clearTimeout(this.timer);
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
  }

  private after(delay: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, delay);
  }
}
