/** Teams: who is on which side, and who plays for whom. */

export * from "./en";
export * from "./fr";
