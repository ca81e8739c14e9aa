import { execFile } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";

const inPackage = (file) => fileURLToPath(new URL(`../../${file}`, import.meta.url));

/** Checks files in an app that has Celwork and these packages alone, and gives the faulty lines. */
async function faultyLines(checker, packages, options, files) {
  const app = mkdtempSync(path.join(tmpdir(), "celwork-jsx-"));
  onTestFinished(() => rmSync(app, { recursive: true, force: true }));
  // A copy, since a link would find this project's other frameworks.
  for (const name of ["package.json", "dist"]) {
    const filter = (file) => !/\.js$|[\\/]dist[\\/]studio$/.test(file);
    cpSync(inPackage(name), path.join(app, "node_modules/celwork", name), { recursive: true, filter });
  }
  mkdirSync(path.join(app, "node_modules/@types"));
  for (const name of packages) {
    symlinkSync(inPackage(`node_modules/${name}`), path.join(app, "node_modules", name), "junction");
  }
  const compilerOptions = {
    ...{ strict: true, exactOptionalPropertyTypes: true, noEmit: true, skipDefaultLibCheck: true, types: [] },
    ...{ module: "ESNext", moduleResolution: "bundler", target: "ES2022", jsx: "react-jsx", ...options },
  };
  const config = {
    compilerOptions,
    vueCompilerOptions: { strictTemplates: true },
    files: Object.keys(files),
  };
  for (const [name, text] of Object.entries({ ...files, "tsconfig.json": JSON.stringify(config) })) {
    writeFileSync(path.join(app, name), text);
  }
  const report = await new Promise((resolve) => {
    const args = [inPackage(`node_modules/${checker}`), "--pretty", "false"];
    execFile(process.execPath, args, { cwd: app }, (_, out, errors) => resolve(out + errors));
  });
  const lines = report.match(/^\S.*/gm).map((fault) => {
    const [, file, line] = /^(.*?)\((\d+),/.exec(fault) ?? [];
    return files[file]?.split("\n")[line - 1] ?? fault;
  });
  return [...new Set(lines)];
}

const RIGHT = [
  '<cel-player src="a.json" clip="walk" skin="a,b" machine="m" alt="A" autoplay loop speed={2} renderer="webgl" />',
  '<cel-player id="a" aria-label="A" key={1} clip={undefined} onClick={(event) => event.clientX} />',
];
const WRONG = [
  '<cel-player clp="walk" />',
  '<cel-player speed="fast" />',
  '<cel-player renderer="svg" />',
  '<cel-player autoplay="false" />',
  "<cel-player duration={1} />",
];
const tsx = (head, ...lines) => [head, ...lines.flat().map((line) => `${line};`)].join("\n");
const asLines = (wrong) => wrong.map((line) => `${line};`);

test.each([
  ["react", ["@types/react"], "react", ["<cel-player onEnded={() => {}} />", "<cel-player autoPlay />"]],
  ["preact", ["preact"], "preact/hooks", []],
])("%s alone has the tag's props, events and ref", async (name, packages, hooks, more) => {
  const head = `import "celwork/${name}"; import type { CelPlayerElement } from "celwork/${name}";
    import { useRef } from "${hooks}"; const ref = useRef<CelPlayerElement>(null);`;
  const right = [
    "<cel-player ref={ref} onended={({ currentTarget }) => currentTarget.play()} style={{ width: 4 }} />",
    "<cel-player onclipevent={({ detail }) => detail.name.length} onstateenter={({ detail }) => detail.state} />",
    'document.createElement("cel-player").play()',
  ];
  const wrong = [
    ...WRONG,
    ...more,
    "<cel-player onclipevent={({ detail }) => detail.state} />",
    "<cel-player onerror={({ message }) => message} />",
    "<cel-player ref={useRef<HTMLVideoElement>(null)} />",
  ];
  const files = { "app.tsx": tsx(head, RIGHT, right, wrong) };
  expect(await faultyLines("typescript/bin/tsc", packages, { jsxImportSource: name }, files)).toEqual(
    asLines(wrong),
  );
});

test("vue alone has them, in templates and in JSX", async () => {
  const wrong = [
    '<cel-player clp="walk" />',
    '<cel-player speed="fast" />',
    '<cel-player renderer="svg" />',
    '<cel-player @clipevnt="() => {}" />',
    '<cel-player @clipevent="({ detail }) => detail.state" />',
    "{{ player?.stop() }}",
  ];
  const template = `<script setup lang="ts">
    import "celwork/vue";
    import { useTemplateRef } from "vue";
    const player = useTemplateRef("player");
    </script>
    <template>
    <cel-player ref="player" src="a.json" :speed="2" autoplay class="big" @ended="player?.play()" />
    <cel-player @clipevent="({ detail }) => detail.name.length" @click="({ clientX }) => clientX" />
${wrong.join("\n")}
    </template>`;
  const event = "<cel-player onClipevent={({ detail }) => detail.name.length} />";
  const files = { "App.vue": template, "list.tsx": tsx('import "celwork/vue";', RIGHT, event, WRONG) };
  const options = { jsxImportSource: "vue", jsx: "preserve" };
  expect(await faultyLines("vue-tsc/bin/vue-tsc.js", ["vue"], options, files)).toEqual([
    ...wrong,
    ...asLines(WRONG),
  ]);
}, 120_000);
