/** Recaps: a chapter downloaded as a document. */

export * from "./en";
export * from "./fr";
