import { once } from "node:events";
import { rmSync } from "node:fs";
import { describe, expect } from "vitest";
import { specWith } from "../loading/support.js";
import { commanding, test } from "./cli-support.js";

const IMPORTER = [
  { contributes: { importers: [".anim"] } },
  `host.addImporter({ name: "anim", extensions: [".anim"], read: ({ text }) => {
     const spec = ${JSON.stringify(specWith())};
     spec.clips[0].name = text.slice(1);
     return { spec };
   } });`,
];
const EXPORTER = [
  { contributes: { exporters: [".txt", ".anim"] } },
  `host.addExporter({ name: "txt", description: "", extensions: [".txt", ".anim"],
     options: { maxSize: { description: "", type: "number" }, note: { description: "" } },
     write: (data, { name, options }) => [{ name, content: JSON.stringify(options) }] });`,
];
const EASING = [{ contributes: { easings: ["cube"] } }, 'host.addEasing("cube", (t) => t ** 3);'];
const CHECK = [
  { contributes: { checks: ["style"] } },
  `host.addCheck({ name: "style", run: () => [
     { message: "too short", place: "clips[0]" }, { message: "dull", severity: "warning" }] });`,
];
const failed = (code, pattern) => ({ code, stderr: expect.stringMatching(pattern) });

describe.concurrent("what add-ins contribute", () => {
  test("each loads only when it is needed", async ({ desk }) => {
    const all = {
      chores: commanding("chore"),
      importer: IMPORTER,
      exporter: EXPORTER,
      easing: EASING,
      check: CHECK,
    };
    for (const [id, addin] of Object.entries(all)) {
      desk.registered(id, ...addin);
    }
    desk.registered("early", { load: "startup" });
    const loadedBy = async (line) => {
      const result = await desk.celwork(line);
      const ids = desk.loaded(...Object.keys(all), "early");
      for (const id of ids) {
        rmSync(desk.at(`${id}.loaded`));
      }
      return { ...result, ids };
    };
    desk.write("b.anim", "[b");
    const fade = { values: [0, 1], duration: 100, ease: "cube" };
    desk.write("eased.cel.json", specWith({ layer: { fade } }));
    expect(await loadedBy("--help")).toMatchObject({
      stdout: expect.stringMatching(/chore +does chore/),
      ids: [],
    });
    expect(await loadedBy("info a.cel.json --no-addins")).toMatchObject({ code: 0, ids: [] });
    expect(await loadedBy("info a.cel.json")).toMatchObject({ code: 0, stderr: "", ids: ["early"] });
    expect(await loadedBy("chore")).toEqual({
      code: 0,
      stdout: "ran chore\n",
      stderr: "",
      ids: ["chores", "early"],
    });
    expect(await loadedBy("render b.anim --clip b -o b.png")).toMatchObject({
      code: 0,
      ids: ["importer", "early"],
    });
    const sampled = await loadedBy("sample eased.cel.json --at 50 --json");
    expect([sampled.ids, JSON.parse(sampled.stdout)[0].layers[0].alpha]).toEqual([
      ["easing", "early"],
      0.125,
    ]);
    expect(await loadedBy("check a.cel.json")).toEqual({
      code: 1,
      stdout: "a.cel.json: 1 fault\n",
      stderr: "warning: a.cel.json: dull (style)\nerror: a.cel.json: clips[0]: too short (style)\n",
      ids: ["check", "early"],
    });
  });

  test("a scene's looks take importers and checks", async ({ desk }) => {
    desk.registered("importer", ...IMPORTER);
    desk.registered("check", ...CHECK);
    desk.write("b.anim", "[b");
    desk.write("scene.xml", '<scene><entity file="b.anim"/></scene>');
    expect(await desk.celwork("check scene.xml")).toMatchObject(failed(1, /b\.anim: clips\[0\]: too short/));
  });

  test("convert takes an exporter and its options, and spares the input", async ({ desk }) => {
    desk.registered("importer", ...IMPORTER);
    desk.registered("exporter", ...EXPORTER);
    desk.write("b.anim", "[b");
    expect((await desk.celwork("convert b.anim -o b.txt --set max-size=3 --set note=a=b")).code).toBe(0);
    expect(JSON.parse(desk.read("b.txt"))).toEqual({ maxSize: 3, note: "a=b" });
    expect(await desk.celwork("convert gone -o c.txt --set nose=1")).toMatchObject(failed(2, /"note"/));
    expect(await desk.celwork("convert b.anim -o b.anim")).toMatchObject(failed(2, /is an input/));
    expect(desk.read("b.anim")).toBe("[b");
  });

  test("a command has arguments, options, help and files", async ({ desk }) => {
    const fields = `arguments: ["<from>", "[rest...]"], options: {
      maxSize: { description: "the most", type: "number", default: 4 },
      noFuss: { description: "", type: "boolean" },
      trim: { description: "", type: "boolean", default: true },
      output: { description: "", required: true } },`;
    const run =
      "await writeFile(options.output, await readFile(args[0])); print(JSON.stringify([args, options]))";
    desk.registered("one", ...commanding("copy", run, fields));
    expect((await desk.celwork("copy --help")).stdout).toMatch(
      /<from> \[rest\.\.\.\].*--max-size <number> +the most/s,
    );
    const { stdout } = await desk.celwork("copy a.cel.json x y --no-fuss --no-trim -o out/b");
    const options = { maxSize: 4, noFuss: true, trim: false, output: "out/b" };
    expect(JSON.parse(stdout)).toEqual([["a.cel.json", "x", "y"], options]);
    expect(desk.read("out/b")).toBe(desk.read("a.cel.json"));
    expect(await desk.celwork("copy a -o b --max-size big")).toMatchObject(failed(2, /a number/));
  });

  test("commands read and edit data", async ({ desk }) => {
    const edit = 'host.edit("rename", (data) => data.clips.get(0).set("name", args[0]))';
    desk.registered("editor", ...commanding("rename", edit, 'data: "edit", arguments: ["<name>"],'));
    desk.registered(
      "reader",
      ...commanding("first", "print(host.data.toJSON().clips[0].name)", 'data: "read",'),
    );
    expect(await desk.celwork("rename sheet.png walk --grid 2x1 -o b.celz")).toMatchObject({
      code: 0,
      stderr: "",
    });
    expect((await desk.celwork("first b.celz")).stdout).toBe("walk\n");
  });

  test("a startup add-in need not announce its command, and is disconnected", async ({ desk }) => {
    const members = 'disconnect() { console.log("gone"); }';
    desk.registered("one", { load: "startup" }, commanding("chore")[1], { members });
    expect(await desk.celwork("chore")).toEqual({ code: 0, stdout: "ran chore\ngone\n", stderr: "" });
  });
});

describe.concurrent("add-ins that go wrong", () => {
  test("each is named, and the rest goes on", async ({ desk }) => {
    desk.registered("good", ...commanding("chore"));
    desk.registered("missing");
    rmSync(desk.at("missing"), { recursive: true });
    desk.registered("misspelt", { lod: "demand" });
    desk.registered("future", { apiVersion: 2 });
    desk.registered("thrower", { load: "startup" }, 'throw new Error("boom")');
    desk.registered("sleeper", { load: "startup" }, "await new Promise(() => {})");
    desk.registered("usurper", ...commanding("info"));
    desk.registered("copycat", ...commanding("chore", 'print("wrong")'));
    const { code, stdout, stderr } = await desk.celwork("chore");
    expect([code, stdout]).toEqual([0, "ran chore\n"]);
    const named = [...stderr.matchAll(/the add-in "(\w+)"/g)].map(([, id]) => id);
    expect(named).toEqual(["missing", "misspelt", "future", "usurper", "copycat", "thrower", "sleeper"]);
    const list = JSON.parse((await desk.celwork("addin list --json")).stdout);
    expect(list.filter(({ problem }) => problem !== null).map(({ id }) => id)).toEqual(named.slice(0, 5));
    expect(await desk.celwork("--no-addins info a.cel.json")).toMatchObject({ code: 0, stderr: "" });
  });

  test("a command that cannot run says why", async ({ desk }) => {
    const [manifest, code] = commanding("paint");
    desk.registered("unsafe", { ...manifest, commandLineSafe: false, load: "startup" }, code);
    desk.registered("off", { ...commanding("rest")[0], load: "off" });
    desk.registered("thrower", ...commanding("fail", 'throw new Error("boom")'));
    desk.registered("sleeper", ...commanding("hang", "await new Promise(() => {})"));
    desk.registered("greedy", ...commanding("grab", "", 'options: { debug: { description: "" } },'));
    desk.registered("typo", ...commanding("parse", "}"));
    desk.registered("hasty", ...commanding("drop", 'writeFile("a.cel.json/b", "")'));
    const reasons = {
      parse: /"typo".*run: node ".*typo.index\.js"/,
      drop: /"hasty".*cannot be written/,
      paint: /"unsafe".*commandLineSafe/,
      rest: /addin enable off/,
      fail: /^error: .*"thrower".*boom\n$/,
      hang: /"sleeper".*never settles/,
      grab: /"greedy".*--debug/,
    };
    for (const [name, reason] of Object.entries(reasons)) {
      expect(await desk.celwork(name)).toMatchObject(failed(1, reason));
    }
    expect(desk.loaded("unsafe", "off")).toEqual([]);
  });

  test("a timer that throws and runs on costs neither the exit nor the output", async ({ desk }) => {
    desk.registered("ticker", { load: "startup" }, 'setInterval(() => { throw new Error("tick"); }, 5)');
    desk.registered("talker", ...commanding("talk", 'print("x".repeat(2_000_000))'));
    const { code, stdout, stderr } = await desk.celwork("talk");
    expect([code, stdout.length]).toEqual([0, 2_000_001]);
    expect(stderr).toMatch(
      /^warning: the add-in "ticker" failed.*tick\nwarning: .*"ticker".*left a timer.*\n$/,
    );
  });

  // Windows has no way to send Ctrl-C to one child.
  test.skipIf(process.platform === "win32")(
    "Ctrl-C ends a command that does not listen for it",
    async ({ desk }) => {
      desk.registered(
        "deaf",
        ...commanding("wait", 'print("ready"); await new Promise((end) => setTimeout(end, 1e6))'),
      );
      const running = desk.celwork("wait");
      await once(running.child.stdout, "data");
      running.child.kill("SIGINT");
      expect((await running).code).toBe(130);
    },
  );
});
