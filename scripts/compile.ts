import path from "node:path";
import ts from "typescript";

export interface Compiled {
  readonly program: ts.Program;
  /** The JavaScript of each module, by its source's path with the ending `.js`: "src/base/errors.js". */
  readonly modules: ReadonlyMap<string, string>;
}

/** Compiles src, or throws its errors. Declarations are written to dist, and the code is kept for bundling. */
export function compile(): Compiled {
  const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, process.cwd());
  const program = ts.createProgram(fileNames, options);
  const errors = [...ts.getPreEmitDiagnostics(program)];
  const modules = new Map<string, string>();
  const { diagnostics } = program.emit(undefined, (file, text) => {
    if (file.endsWith(".js")) {
      modules.set(["src", ...path.relative("dist", file).split(path.sep)].join("/"), text);
    } else {
      ts.sys.writeFile(file, text);
    }
  });
  errors.push(...diagnostics);
  if (errors.length > 0) {
    throw new Error(
      `The source does not compile.\n${ts.formatDiagnostics(errors, ts.createCompilerHost(options))}`,
    );
  }
  return { program, modules };
}
