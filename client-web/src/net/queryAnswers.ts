/** What each of the protocol's queries is answered with. */
import type {
  ClockPreview,
  Entries,
  ExportedItem,
  ExportedSheet,
  NotePreview,
  Offer,
  Preview,
  Steps,
  TemplateView,
  Timeline,
} from "./protocol";

export interface Answers {
  "action.offers": { offers: Offer[] };
  "action.preview": Preview;
  "actor.export": ExportedSheet;
  "clock.preview": ClockPreview;
  "encounter.preview": Preview;
  "history.back": { seq: number };
  "history.entries": Entries;
  "history.steps": Steps;
  "history.timeline": Timeline;
  "item.export": ExportedItem;
  "note.preview": NotePreview;
  "preset.pictures": { pictures: Record<string, string> };
  "prompt.preview": Preview;
  "template.preview": Pick<TemplateView, "area" | "cells"> & { tokens: string[] };
}
