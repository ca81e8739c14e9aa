import { API_VERSION } from "../../addins/addin.js";

const DESCRIPTION = "greet someone";

/** The files of a new add-in, by name. `name` has only letters, digits and hyphens, so it needs no escaping. */
export function templateFiles(name: string, celworkVersion: string): Record<string, string> {
  return {
    "package.json": jsonOf(packageOf(name, celworkVersion)),
    "index.js": codeOf(name),
    "index.test.js": testOf(name),
    "tsconfig.json": jsonOf(TSCONFIG),
    "README.md": readmeOf(name),
    ".gitignore": "node_modules\n*.tgz\n",
  };
}

function jsonOf(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

function packageOf(name: string, celworkVersion: string): object {
  return {
    name,
    version: "0.1.0",
    description: "An add-in for Celwork",
    keywords: ["celwork-addin"],
    type: "module",
    exports: "./index.js",
    files: ["index.js"],
    scripts: { test: "node --test", typecheck: "tsc" },
    celwork: {
      name: name[0].toUpperCase() + name.slice(1).replaceAll("-", " "),
      description: "Greets someone",
      apiVersion: API_VERSION,
      load: "demand",
      commandLineSafe: true,
      contributes: { commands: [{ name, description: DESCRIPTION }] },
    },
    devDependencies: { celwork: `^${celworkVersion}`, typescript: "^6.0.0" },
  };
}

const TSCONFIG = {
  compilerOptions: {
    target: "ES2022",
    module: "NodeNext",
    types: [],
    strict: true,
    checkJs: true,
    noEmit: true,
    skipLibCheck: true,
  },
  include: ["*.js"],
  exclude: ["*.test.js"],
};

function codeOf(name: string): string {
  return `// Import only types from Celwork. All else comes through the host, so this works with any copy of it.

/** @type {import("celwork/addin").Addin} */
const addin = {
  connect(host) {
    // Name each contribution in package.json too: that is how Celwork knows when to load this file.
    host.addCommand({
      name: "${name}",
      description: "${DESCRIPTION}",
      arguments: ["[who]"],
      options: {
        greeting: { description: "the word to greet with", default: "Hello" },
      },
      // With \`data: "read"\` or \`data: "edit"\`, it would take an animation, and find it in \`host.data\`.
      run({ args: [who = "world"], options, print }) {
        print(\`\${options.greeting}, \${who}!\`);
      },
    });
  },
};

export default addin;
`;
}

function testOf(name: string): string {
  return `import assert from "node:assert/strict";
import { test } from "node:test";
import { Addins } from "celwork/addin";
import addin from "./index.js";

test("${name} greets someone", async () => {
  const addins = new Addins();
  await addins.connect("${name}", addin);
  const lines = [];
  await addins.run("${name}", { args: ["Ada"], print: (line) => lines.push(line) });
  assert.deepEqual(lines, ["Hello, Ada!"]);
  await addins.disconnect();
});
`;
}

function readmeOf(name: string): string {
  return `# ${name}

An add-in for Celwork. Like any add-in, it runs with all of your rights.

\`\`\`sh
npm install ${name}
celwork addin add ${name}
celwork ${name} Ada --greeting Welcome
\`\`\`

## Working on it

The code is \`index.js\`, and its manifest is \`celwork\` in \`package.json\`. There is no build: an edit applies at the next run.

| Command | Does |
|---|---|
| \`celwork addin add .\` | Registers this folder |
| \`npm test\` | Runs \`index.test.js\` |
| \`npm install && npm run typecheck\` | Checks the types |
| \`npm publish\` | Publishes it. Choose a \`license\` first |
`;
}
