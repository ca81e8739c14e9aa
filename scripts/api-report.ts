// Checks api/celwork.api.md against the built types, or with --write brings it up to date.
import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { Extractor, ExtractorConfig, ExtractorLogLevel } from "@microsoft/api-extractor";
import { entryPoints } from "./entry-points.js";

const WORK = "out/api";
const COMPILER_OPTIONS = { module: "NodeNext", target: "ES2022", skipLibCheck: true, types: ["node"] };

/** The extractor takes one module, so each entry point becomes a namespace of it: `celwork_web`. */
function writeJointEntry(): string {
  const lines = entryPoints().flatMap(({ specifier, typed }) => {
    const name = specifier.replace("/", "_");
    return [`import * as ${name} from "../../dist/${typed}";`, `export { ${name} };`];
  });
  const entry = path.resolve(WORK, "entry.d.ts");
  mkdirSync(WORK, { recursive: true });
  writeFileSync(entry, lines.join("\n"));
  return entry;
}

function configure(entry: string): ExtractorConfig {
  // Its advice is about release tags and TSDoc, which we do not use.
  const silent = { default: { logLevel: ExtractorLogLevel.None } };
  return ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: path.resolve("package.json"),
    configObject: {
      projectFolder: process.cwd(),
      mainEntryPointFilePath: entry,
      newlineKind: "lf",
      compiler: { overrideTsconfig: { compilerOptions: COMPILER_OPTIONS, files: [entry] } },
      apiReport: {
        enabled: true,
        reportFolder: "api",
        reportTempFolder: WORK,
        reportFileName: "celwork",
        // A base class or an option's type binds us as much as an exported name does.
        includeForgottenExports: true,
        tagsToReport: { "@deprecated": true },
      },
      messages: { extractorMessageReporting: silent, tsdocMessageReporting: silent },
    },
  });
}

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const localBuild = process.argv.includes("--write");
if (
  !Extractor.invoke(configure(writeJointEntry()), { localBuild, printApiReportDiff: !localBuild }).succeeded
) {
  console.error(
    "The public API has changed. If no program can break by it, run: npm run check:api -- --write",
  );
  process.exitCode = 1;
}
