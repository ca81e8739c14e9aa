import { readFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import type { Plugin, ResolvedConfig } from "vite";
import { knownOptions, refuse } from "../base/arguments.js";
import { describeFault } from "../base/errors.js";
import { Compiler } from "../node/compile/compiler.js";
import { pngIn } from "../node/compile/module-text.js";
import { COMPILE_OPTIONS, type CompileOptions } from "../node/compile/options.js";
import { DevSession } from "./dev-session.js";
import { dependencyOptions } from "./optimizer.js";
import { OutputFolder } from "./output-folder.js";
import { OVERLAY_CODE, OVERLAY_ID } from "./overlay.js";

/** Options of the Vite plugin: the folders, and those of `compile`. Paths start from Vite's root. */
export interface CelworkPluginOptions extends Omit<CompileOptions, "onProgress" | "signal"> {
  /** The folder of the sources. Default "art". */
  readonly source?: string;
  /** The folder for the modules. Default "src/art". */
  readonly output?: string;
}

/**
 * Compiles a folder of art in `vite` and in `vite build`. Each save is swapped into the running game.
 *
 * @example export default defineConfig({ plugins: [celwork()] });
 */
export function celwork(options: CelworkPluginOptions = {}): Plugin {
  knownOptions(options, ["source", "output", ...COMPILE_OPTIONS]);
  const { source = "art", output = "src/art", ...rest } = options;
  for (const [name, path] of Object.entries({ source, output })) {
    if (typeof path !== "string" || path === "") refuse(name, "the path of a folder", path);
  }
  let config: ResolvedConfig;
  let folder: OutputFolder;
  let session: DevSession | undefined;
  let building: Promise<unknown> = Promise.resolve();

  const makeCompiler = (): Compiler => {
    const rooted = (path: string): string => relative(".", resolve(config.root, path)) || ".";
    const allow = (rest.allow ?? []).map((entry) => (/^https?:/i.test(entry) ? entry : rooted(entry)));
    const [protect, cache] = [rest.protect?.map(rooted), rest.cache && rooted(rest.cache)];
    return new Compiler(rooted(source), rooted(output), { ...rest, allow, protect, cache }, config.root);
  };

  return {
    name: "celwork",
    enforce: "pre",

    config(given) {
      // The session announces each module itself: at once, and only when all of a save is in place.
      const watch = { ignored: [(path: string) => folder?.isIgnored(path) === true] };
      return { ...dependencyOptions(given), server: given.server?.watch === null ? {} : { watch } };
    },

    configResolved(resolved) {
      config = resolved;
      folder = new OutputFolder(resolve(config.root, output), config.resolve.preserveSymlinks);
    },

    // Vite waits for this, so its search for dependencies finds the modules there.
    async configureServer(server) {
      await session?.close();
      session = new DevSession(server, makeCompiler(), folder);
      await session.start();
    },

    async buildStart() {
      if (config.command !== "build") return;
      const compiler = makeCompiler();
      // Vite may build several environments at once.
      const running = building.then(() => compiler.runUntilSettled());
      building = running.catch(() => undefined);
      const { failures, warnings, notes } = await running;
      for (const path of this.meta.watchMode ? [...compiler.sourceFolders, ...compiler.inputs] : []) {
        this.addWatchFile(path);
      }
      for (const note of notes) this.info(note);
      for (const warning of warnings) this.warn(warning);
      if (failures.length > 0) this.error(failures.flat().map(describeFault).join("\n"));
    },

    async buildEnd() {
      // After a restart, this is the earlier server that ends.
      if (config.command === "serve" && session?.serves(this.environment)) await session.close();
    },

    resolveId(id, importer) {
      return id === OVERLAY_ID ? `\0${OVERLAY_ID}` : session?.resolvePage(id, importer);
    },

    load(id, options) {
      const ssr = options?.ssr;
      if (config.command === "serve") {
        return id === `\0${OVERLAY_ID}` ? OVERLAY_CODE : session?.load(id, ssr === true);
      }
      // A library or a server has nowhere to put an asset.
      if (!folder.isPage(id) || ssr || config.build.lib) return undefined;
      const asset = this.emitFile({
        type: "asset",
        name: "page.png",
        source: pngIn(readFileSync(id, "utf8")),
      });
      return `export default import.meta.ROLLUP_FILE_URL_${asset};`;
    },

    transformIndexHtml(_, { server }) {
      const attrs = { type: "module", src: `${config.base}@id/__x00__${OVERLAY_ID}` };
      return server && config.server.hmr !== false ? [{ tag: "script", attrs, injectTo: "head" }] : [];
    },
  };
}
