// A shader is a string, which no app's minifier touches. So the build shortens each template marked `/* glsl */`.
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import type { Plugin } from "rolldown";

const FOLDER = "src/render/webgl";
/** No expression within such a template may hold a backtick or a brace. */
const SHADER = /\/\* glsl \*\/ `([^`]*)`/g;
const EXPRESSION = /(\$\{[^}]*\})/;
const DECLARATION =
  /(?<!#define )\b(?:void|bool|float|i?vec\d|mat\d|Table) ([a-zA-Z]\w*(?:, [a-z]\w*(?=[,;]))*)|, ([a-z]\w*) = /g;
/** JavaScript finds these by name. */
const LINKED = /\b(?:uniform|attribute) [^;]*|\bmain\b/g;
const WORD = /(?<![\w.])[a-zA-Z]\w*/g;
const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** One table serves all templates, since they are joined into shaders only in the browser. */
function shortNames(): Map<string, string> {
  const sources = readdirSync(FOLDER).map((file) => readFileSync(path.join(FOLDER, file), "utf8"));
  const text = [...sources.join().matchAll(SHADER)].map(([, shader]) => shader).join("\n");
  const linked = new Set(text.match(LINKED)?.join(" ").match(WORD));
  const declared = new Set(
    [...text.matchAll(DECLARATION)].flatMap(([, list, later]) => (list ?? later).split(", ")),
  );
  const words = text.match(WORD) ?? [];
  const uses = (name: string): number => words.filter((word) => word === name).length;
  const free = ["", "1", "2"]
    .flatMap((digit) => [...LETTERS].map((letter) => letter + digit))
    .filter((name) => uses(name) === 0);
  const renamed = [...declared]
    .filter((name) => !linked.has(name))
    .sort((first, second) => uses(second) - uses(first));
  return new Map(renamed.map((name, rank) => [name, free[rank] ?? name]));
}

function minify(shader: string, names: ReadonlyMap<string, string>): string {
  const parts = shader.split(EXPRESSION);
  const rename = (code: string): string => code.replace(WORD, (word) => names.get(word) ?? word);
  // A lone `$` stands for each expression meanwhile. A directive keeps its own line, and the space after its name.
  const code = parts
    .filter((_, index) => index % 2 === 0)
    .map(rename)
    .join("$");
  const tighten = (text: string): string => text.replace(/\s+/g, " ").replace(/ ?([^\w$. ]) ?/g, "$1");
  const pieces = code.split(/^(#.*)$/m).map((piece, index) => {
    if (index % 2 === 0) return tighten(piece).trim();
    return piece.startsWith("#version")
      ? `${piece}\n`
      : `\n${piece.replace(/^(#define \w+(?:\(.*?\))? )(.*)/, (_, head, body) => head + tighten(body))}\n`;
  });
  let next = -1;
  return pieces
    .join("")
    .replaceAll("\n\n", "\n")
    .replace(/\$/g, () => {
      next += 2;
      return parts[next];
    });
}

export function minifyShaders(): Plugin {
  const names = shortNames();
  return {
    name: "minify-shaders",
    transform: {
      filter: { code: "/* glsl */" },
      handler: (code) => code.replace(SHADER, (_, shader: string) => `\`${minify(shader, names)}\``),
    },
  };
}
