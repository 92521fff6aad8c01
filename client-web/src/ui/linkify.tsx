/** Turns the web addresses in a text into links. */
import type { ComponentChild } from "preact";

export function linkify(text: string): ComponentChild[] {
  return text.split(/(https?:\/\/[^\s<>"]*[^\s<>".,;:!?)])/).map((piece, place) =>
    place % 2 ? (
      <a key={piece} href={piece} target="_blank" rel="noopener noreferrer">
        {piece}
      </a>
    ) : (
      piece
    ),
  );
}
