// Builds the smallest game from dist with Vite, and fails if the scripts that it loads at the start have outgrown their budget.
import { build, type Rolldown } from "vite";
import { configOf, gzippedSize, isCode, kilobytes, RUNTIME_APPS } from "../bench/runtime-apps.js";

for (const app of RUNTIME_APPS) {
  const config = await configOf(app);
  const { output } = (await build({
    ...config,
    configFile: false,
    logLevel: "error",
    build: { ...config.build, write: false },
  })) as Rolldown.RolldownOutput;
  const bytes = gzippedSize(
    output.flatMap((file) =>
      file.type === "chunk" && !file.isDynamicEntry && isCode(file.fileName) ? [file.code] : [],
    ),
  );
  const fits = bytes > 0 && bytes <= app.budget;
  console.log(
    `${app.name}: ${kilobytes(bytes)} gzipped, ${fits ? "within" : "OVER"} its budget of ${kilobytes(app.budget)}`,
  );
  if (!fits) {
    process.exitCode = 1;
  }
}
