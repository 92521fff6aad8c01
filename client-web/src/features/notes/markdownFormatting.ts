/** What the editor's buttons do to the text that is selected. */
import { Bold, Heading, Italic, Link, List, ListOrdered, Lock, TextQuote } from "lucide";
import { t } from "../../i18n";

type Format = (field: HTMLTextAreaElement) => void;

function type(field: HTMLTextAreaElement, start: number, end: number, text: string): void {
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
  type(field, start, start + words.length, opening + words + closing);
  field.setSelectionRange(start + opening.length, start + opening.length + words.length);
}

const around =
  (opening: string, closing = opening): Format =>
  (field) =>
    wrap(field, opening, closing);

const before =
  (mark: string): Format =>
  (field) => {
    const { value, selectionStart, selectionEnd } = field;
    const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
    const end = `${value}\n`.indexOf("\n", Math.max(selectionStart, selectionEnd - 1));
    const lines = value.slice(start, end).split("\n");
    const marked = lines.every((line) => line.startsWith(mark));
    const changed = lines.map((line) => (marked ? line.slice(mark.length) : mark + line));
    type(field, start, end, changed.join("\n"));
  };

const hide: Format = (field) => wrap(field, `[${t("note.marker")}]`, `[/${t("note.marker")}]`);

export const FORMATS = [
  { name: "bold", icon: Bold, shortcut: "b", apply: around("**") },
  { name: "italic", icon: Italic, shortcut: "i", apply: around("*") },
  { name: "heading", icon: Heading, shortcut: null, apply: before("## ") },
  { name: "bullets", icon: List, shortcut: null, apply: before("- ") },
  { name: "numbers", icon: ListOrdered, shortcut: null, apply: before("1. ") },
  { name: "quote", icon: TextQuote, shortcut: null, apply: before("> ") },
  { name: "link", icon: Link, shortcut: null, apply: around("[", "](https://)") },
  { name: "secret", icon: Lock, shortcut: null, apply: hide },
] as const;
