// What every peer's server is given: a port, and a file of tables. A seat's token is its id.
import { readFileSync } from "node:fs";

export type Place = { x: number; y: number };
export type Move = Place & { id: string };
export type Token = Place & { name: string; owner: string };
export type Tokens = Record<string, Token>;
export type Seat = { url: string; table: string; token: string };

export function given(): { port: number; tables: Record<string, Tokens> } {
  const [port = "", file = ""] = process.argv.slice(2);
  return { port: Number(port), tables: JSON.parse(readFileSync(file, "utf8")) };
}

/** All that a peer checks. */
export function moved(token: Token | undefined, seat: string, { x, y }: Move): boolean {
  if (token?.owner !== seat) return false;
  token.x = x;
  token.y = y;
  return true;
}
