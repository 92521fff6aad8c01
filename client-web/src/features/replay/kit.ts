/** Replaying the past: seeking, stepping and playing through a chapter. */

export * from "./en";
export * from "./fr";
