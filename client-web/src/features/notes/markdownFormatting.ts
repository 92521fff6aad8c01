/** The Markdown formats that the note editor's buttons apply to the selected text. */
import { Bold, Heading, Italic, Link, List, ListOrdered, Lock, TextQuote } from "lucide";
import { t } from "../../i18n";

type TextFormat = (field: HTMLTextAreaElement) => void;

function replaceRange(field: HTMLTextAreaElement, start: number, end: number, text: string): void {
  field.focus();
  field.setSelectionRange(start, end);
  // Unlike setting the value, this leaves Ctrl+Z working.
  if (document.execCommand("insertText", false, text)) return;
  field.setRangeText(text);
  field.dispatchEvent(new Event("input"));
}

function wrap(field: HTMLTextAreaElement, opening: string, closing: string): void {
  const chosen = field.value.slice(field.selectionStart, field.selectionEnd);
  const words = chosen.trim();
  const start = field.selectionStart + chosen.indexOf(words);
  replaceRange(field, start, start + words.length, opening + words + closing);
  field.setSelectionRange(start + opening.length, start + opening.length + words.length);
}

const wrapWith =
  (opening: string, closing = opening): TextFormat =>
  (field) =>
    wrap(field, opening, closing);

const prefixLines =
  (mark: string): TextFormat =>
  (field) => {
    const { value, selectionStart, selectionEnd } = field;
    const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
    const end = `${value}\n`.indexOf("\n", Math.max(selectionStart, selectionEnd - 1));
    const lines = value.slice(start, end).split("\n");
    const marked = lines.every((line) => line.startsWith(mark));
    const changed = lines.map((line) => (marked ? line.slice(mark.length) : mark + line));
    replaceRange(field, start, end, changed.join("\n"));
  };

const wrapAsSecret: TextFormat = (field) =>
  wrap(field, `[${t("note.marker")}]`, `[/${t("note.marker")}]`);

export const MARKDOWN_FORMATS = [
  { name: "bold", icon: Bold, shortcut: "b", apply: wrapWith("**") },
  { name: "italic", icon: Italic, shortcut: "i", apply: wrapWith("*") },
  { name: "heading", icon: Heading, shortcut: null, apply: prefixLines("## ") },
  { name: "bullets", icon: List, shortcut: null, apply: prefixLines("- ") },
  { name: "numbers", icon: ListOrdered, shortcut: null, apply: prefixLines("1. ") },
  { name: "quote", icon: TextQuote, shortcut: null, apply: prefixLines("> ") },
  { name: "link", icon: Link, shortcut: null, apply: wrapWith("[", "](https://)") },
  { name: "secret", icon: Lock, shortcut: null, apply: wrapAsSecret },
] as const;
