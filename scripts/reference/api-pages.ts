import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import {
  Application,
  Converter,
  type DeclarationReflection,
  type ProjectReflection,
  ReflectionKind,
  type TypeDocOptions,
} from "typedoc";
import type { PluginOptions } from "typedoc-plugin-markdown";
import { entryPoints } from "../entry-points.js";
import { commentOf, namedIn, ownMembers, typesOf, unexported } from "./members.js";
import { TableTheme } from "./table-theme.js";
import { isMapped, keepWrittenTypes } from "./written-types.js";

const WORK = "out/api-pages";
const TSCONFIG = "out/api-pages.json";

interface ApiPages {
  /** Markdown, by the name of its file. */
  readonly pages: ReadonlyMap<string, string>;
  /** Names such as "Player.seek". */
  readonly undocumented: readonly string[];
}

/** Runs TypeDoc on the built types, which have no `@internal` members: a page for each entry point, and their index. */
export async function apiPages(): Promise<ApiPages> {
  const files = entryPoints().map(({ typed }) => `dist/${typed.replace(/\.js$/, ".d.ts")}`);
  const options: TypeDocOptions & PluginOptions & { placeInternalsInOwningModule: boolean } = {
    entryPoints: files,
    tsconfig: writeTsconfig(files),
    plugin: ["typedoc-plugin-markdown", "typedoc-plugin-missing-exports"],
    theme: "tables",
    router: "module",
    out: WORK,
    readme: "none",
    sort: ["static-first", "source-order"],
    sortEntryPoints: false,
    placeInternalsInOwningModule: true,
    excludeExternals: true,
    disableSources: true,
    // `npm run typecheck` does that.
    skipErrorChecking: true,
    logLevel: "Warn",
  };
  const app = await Application.bootstrapWithPlugins(options);
  app.renderer.defineTheme("tables", TableTheme);
  keepWrittenTypes(app);
  const exported = new Set<DeclarationReflection>();
  // Before the plugin adds what is not exported, which it does at the priority 1e9.
  app.converter.on(
    Converter.EVENT_RESOLVE_BEGIN,
    ({ project }) => declarationsOf(project).forEach(exported.add, exported),
    Infinity,
  );
  const project = await app.convert();
  if (project === undefined || app.logger.hasErrors()) {
    throw new Error("TypeDoc could not read the source.");
  }
  for (const declaration of declarationsOf(project).filter((one) => !exported.has(one))) {
    unexported.add(declaration);
  }
  arrange(project);
  await app.generateOutputs(project);
  return {
    pages: new Map(readdirSync(WORK).map((name) => [name, readFileSync(`${WORK}/${name}`, "utf8")])),
    undocumented: declarationsOf(project).flatMap(undocumentedIn),
  };
}

function writeTsconfig(files: readonly string[]): string {
  mkdirSync("out", { recursive: true });
  writeFileSync(
    TSCONFIG,
    JSON.stringify({ extends: "../tsconfig.json", include: [], files: files.map((file) => `../${file}`) }),
  );
  return TSCONFIG;
}

function declarationsOf(project: ProjectReflection): DeclarationReflection[] {
  return (project.children ?? []).flatMap(({ children = [] }) => children);
}

/** Names each module after its entry point, and puts each unexported type on the first page that mentions it. */
function arrange(project: ProjectReflection): void {
  const placed = new Set<DeclarationReflection>();
  for (const [index, module] of (project.children ?? []).entries()) {
    module.name = entryPoints()[index].specifier.replace("celwork/", "");
    const shown = (module.children ?? []).filter((child) => !unexported.has(child));
    for (const declaration of shown) {
      const named = namedIn([declaration, ...ownMembers(declaration)].flatMap(typesOf));
      for (const used of named.filter((one) => unexported.has(one) && !placed.has(one))) {
        placed.add(used);
        used.parent = module;
        shown.push(used);
      }
    }
    module.children = shown.sort((a, b) => a.name.localeCompare(b.name, "en"));
    module.childrenIncludingDocuments = module.children;
  }
}

function undocumentedIn(declaration: DeclarationReflection): string[] {
  if (declaration.kindOf(ReflectionKind.Reference)) {
    return [];
  }
  return [declaration, ...ownMembers(declaration)]
    .filter((one) => commentOf(one) === undefined && !isMapped(one))
    .map((one) => (one === declaration ? one.name : `${declaration.name}.${one.name}`));
}
