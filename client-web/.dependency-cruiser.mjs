// The rules for imports, which scripts/check holds. Imports of types count like any other.

/** From the top down. A folder imports only those after it. */
const LAYERS = ["app", "features", "map", "state", "ui", "i18n", "geometry", "net", "signals"];

const layerRules = LAYERS.slice(1).map((layer, index) => ({
  name: `${layer}-imports-only-lower-layers`,
  from: { path: `^src/${layer}/` },
  to: { path: `^src/(${LAYERS.slice(0, index + 1).join("|")})/` },
}));

const rules = [
  ...layerRules,
  {
    name: "every-module-is-in-a-layer",
    from: {},
    to: { path: "^src/", pathNot: `^src/(${LAYERS.join("|")})/` },
  },
  { name: "no-cycle-between-files", from: {}, to: { circular: true } },
  {
    name: "no-cycle-between-features",
    scope: "folder",
    from: { path: "^src/features/[^/]+$" },
    to: { circular: true },
  },
  {
    name: "only-the-list-imports-a-kit",
    comment: "A kit registers itself when it is first imported, which decides its order.",
    from: { pathNot: "^src/app/kits\\.ts$|\\.test\\.ts$" },
    to: { path: "^src/features/[^/]+/kit\\.tsx?$" },
  },
  // Or an import that is not understood would escape every rule.
  { name: "every-import-is-found", from: {}, to: { couldNotResolve: true, path: "^\\.[^?]*$" } },
];

export default {
  forbidden: rules.map((rule) => ({ ...rule, severity: "error" })),
  options: {
    // TypeScript 7 has no JavaScript API to parse with.
    parser: "swc",
    exclude: "node_modules",
    enhancedResolveOptions: { extensions: [".ts", ".tsx"] },
  },
};
