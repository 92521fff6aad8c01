/** Vision: what the server says is seen of a scene, and the settings that decide it. */

export * from "./en";
export * from "./fr";
