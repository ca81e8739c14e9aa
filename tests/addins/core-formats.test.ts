import { existsSync, readFileSync } from "node:fs";
import { Player, Stage } from "celwork";
import { load, loadScene, save } from "celwork/node";
import { describe, expect, test } from "vitest";
import { SHEET } from "../loading/support.js";
import { image, layerData, pixelAt } from "../support/data.js";
import { differences, pictureOf } from "../support/pictures.js";
import { exporterOf, fail, importerOf, specOf, useFolder, withHost } from "./core-support.js";

const { at, put } = useFolder();
put("dot.png", SHEET);

describe("an importer", () => {
  test("is picked by extension in any case, and can read other files and warn", async () => {
    const { addins, host } = await withHost();
    async function read({ text, readFile, warn }) {
      warn("it is old");
      return { spec: specOf(new TextDecoder().decode(await readFile(text)), {}) };
    }
    host.addImporter(importerOf("anim", { read }));
    put("name.txt", "walk");
    const data = await load(put("HERO.ANIM", "name.txt"), { addins });
    expect([data.format, data.clips.get(0).name, data.warnings]).toEqual(["anim", "walk", ["it is old"]]);
    expect(data.images.get("dot").data).toEqual((await load(at("dot.png"))).images.get("sheet").data);
    await expect(load(put("lost.anim", "gone.txt"), { addins })).rejects.toMatchObject({
      code: "file-not-found",
    });
  });

  test("warns of options that it does not heed, as Celwork's own do", async () => {
    const { addins, host } = await withHost();
    host.addImporter(importerOf("anim"));
    const options = { addins, grid: [2, 1], layers: true };
    const { warnings } = await load(put("cut.anim", "text"), options);
    expect(warnings).toEqual([expect.stringContaining("takes grid"), expect.stringContaining('"layers"')]);
    expect(warnings).toEqual((await load(put("cut.cel.json", specOf("own")), options)).warnings);
  });

  test("is picked by content, and leaves other files as they would load without it", async () => {
    const { addins, host, reported } = await withHost();
    host.addImporter(
      importerOf("magic", { extensions: undefined, recognizes: ({ text }) => text.startsWith("MAGIC") }),
    );
    host.addImporter(
      importerOf("rig", { extensions: [".json"], recognizes: ({ json }) => json?.tool === "rig" }),
    );
    const paths = [
      put("a.bin", "MAGIC"),
      put("a.json", { tool: "rig", clips: [] }),
      put("b.json", specOf("b")),
      at("dot.png"),
    ];
    const loaded = await Promise.all(paths.map((path) => load(path, { addins })));
    expect(loaded.map((data) => data.format)).toEqual(["magic", "rig", "celwork", "png"]);
    expect([loaded.flatMap((data) => data.warnings), reported]).toEqual([[], []]);
  });

  test.each([[[0, 1]], [[1, 0]]])(
    "that looks at content goes before one of the same extension: order %j",
    async (order) => {
      const { addins, host } = await withHost();
      const importers = [
        importerOf("anim"),
        importerOf("newer", { extensions: [".anim"], recognizes: ({ text }) => text === "2" }),
      ];
      for (const index of order) host.addImporter(importers[index]);
      expect((await load(put("1.anim", "1"), { addins })).format).toBe("anim");
      expect((await load(put("2.anim", "2"), { addins })).format).toBe("newer");
    },
  );

  test.each(["[walk]\nfps=é", "{ walk é", "<walk é"])(
    "reads %j, which only starts like JSON or XML, also as an entity's look",
    async (text) => {
      const { addins, host } = await withHost();
      host.addImporter(importerOf("ini", { read: (file) => ({ spec: specOf(file.text) }) }));
      for (const encoding of ["utf8", "utf16le"]) {
        const data = await load(put("a.ini", Buffer.from(`\ufeff${text}`, encoding)), { addins });
        expect(data.clips.get(0).name).toBe(text);
      }
      await expect(
        loadScene(put("scene.xml", '<person name="p" x="0" y="0" file="a.ini"/>'), { addins }),
      ).resolves.toBeDefined();
      await expect(load(put("a.other", text), { addins })).rejects.toMatchObject({ code: "malformed-file" });
    },
  );

  test("can give pixels, which are copied and saved", async () => {
    const { addins, host } = await withHost();
    const pixels = image(2, 1, (x) => [x, 7, 9, 255]);
    host.addImporter(
      importerOf("raw", { read: () => ({ spec: specOf("a", {}), images: { "dot.png": pixels } }) }),
    );
    const data = await load(put("a.raw", new Uint8Array([0, 1, 2])), { addins });
    pixels.data.fill(0);
    await save(data, at("raw.celz"), { addins });
    expect(pixelAt((await load(at("raw.celz"))).images.get("dot"), 1, 0)).toEqual([1, 7, 9, 255]);
  });

  test.each([
    [fail, /a.bad: the add-in "mine" failed in its importer "bad": out of paint/],
    [() => ({ spec: null }), /"mine".*read must give \{ spec \}/],
    [() => ({ spec: specOf("a", { blnd: "add" }) }), /a.bad: clips\[0\].layers\[0\].blnd/],
    [
      () => ({ spec: specOf("a", {}), images: { "dot.png": { width: 1, height: 1, data: [] } } }),
      /images.dot/,
    ],
  ])("that fails gives an error that says where: %#", async (read, message) => {
    const { addins, host } = await withHost();
    host.addImporter(importerOf("bad", { read }));
    await expect(load(put("a.bad", "x"), { addins })).rejects.toThrow(message);
  });

  test.each([fail, async () => false])(
    "that cannot tell is reported, and the file still loads: %#",
    async (recognizes) => {
      const { addins, host, reported } = await withHost();
      host.addImporter(importerOf("bad", { extensions: undefined, recognizes }));
      expect((await load(at("dot.png"), { addins })).format).toBe("png");
      expect(reported).toEqual([expect.stringContaining('"mine" failed to look at')]);
    },
  );
});

describe("an exporter", () => {
  test("is picked by the longest extension, gets its options, and writes several files", async () => {
    const { addins, host } = await withHost();
    const write = (_data, { name, stem, options, warn }) => {
      warn("lossy");
      return [
        { name, content: JSON.stringify(options) },
        { name: `${stem}.bin`, content: new Uint8Array([7]) },
      ];
    };
    host.addExporter(exporterOf("json"));
    host.addExporter(
      exporterOf("game", {
        extensions: [".game.json"],
        options: { size: { description: "", type: "number" } },
        write,
      }),
    );
    const result = await save(layerData({}), at("out.game.json"), { addins, options: { size: "4" } });
    expect(result).toEqual({ files: [at("out.bin"), at("out.game.json")], warnings: ["lossy"] });
    expect(result.files.map((path) => readFileSync(path, "latin1"))).toEqual(["\x07", '{"size":4}']);
    await expect(save(layerData({}), at("out.xyz"), { addins })).rejects.toThrow(/".celz".*".game.json"/);
  });

  test("of Celwork's own is listed and works like any other", async () => {
    const { addins } = await withHost();
    for (const { item } of addins.exporters) {
      const { files } = await addins.export(layerData({}), `own${item.extensions[0]}`);
      expect((await load(put(files[0].name, files[0].bytes))).format).toBe(item.name);
    }
    expect(addins.exporters).toHaveLength(2);
  });

  test.each(["../up.txt", "a\\b", "..", "KEPT.txt"])(
    "writes nothing if a file is called %j",
    async (other) => {
      const { addins, host } = await withHost();
      host.addExporter(
        exporterOf("txt", {
          write: (_data, { name }) => [name, other].map((each) => ({ name: each, content: "new" })),
        }),
      );
      await expect(save(layerData({}), put("kept.txt", "old"), { addins })).rejects.toThrow(
        /"mine".*a name of its own/,
      );
      expect(readFileSync(at("kept.txt"), "utf8")).toBe("old");
    },
  );

  test("passes on what a film cannot show, once", async () => {
    const { addins, host } = await withHost();
    async function write(_data, { name, film }) {
      await film("glow");
      await film("glow");
      return [{ name, content: "" }];
    }
    host.addExporter(exporterOf("txt", { write }));
    const data = await load(put("glow.cel.json", specOf("glow", { blend: "add" })));
    const { warnings } = await addins.export(data, "glow.txt");
    expect(warnings).toEqual([expect.stringMatching(/^clip "glow": .*add/)]);
  });

  test("that heeds an abort is not blamed for it", async () => {
    const { addins, host } = await withHost();
    const control = new AbortController();
    function write(_data, { signal }) {
      control.abort();
      signal.throwIfAborted();
    }
    host.addExporter(exporterOf("txt", { write }));
    await expect(
      save(layerData({}), at("never.txt"), { addins, signal: control.signal }),
    ).rejects.toMatchObject({ code: "aborted" });
    expect(existsSync(at("never.txt"))).toBe(false);
  });
});

describe("an easing", () => {
  const SLIDE = {
    points: [
      [0, 0],
      [100, 0],
    ],
    duration: 1000,
  };
  const path = put("eased.cel.json", specOf("a", { path: { ...SLIDE, ease: "Square" } }));

  async function loadWith(ease) {
    const made = await withHost();
    made.host.addEasing("square", ease);
    return { ...made, data: await load(path, { addins: made.addins }) };
  }

  function xAt(data, time) {
    const player = new Player(data);
    player.play("a", { startTime: 0 });
    player.update(time);
    return player.bounds.x;
  }

  test("shapes a file's motion, and a saved file still needs it", async () => {
    const { addins, data } = await loadWith((progress) => progress ** 2);
    await save(data, at("eased.celz"));
    expect([xAt(data, 500), xAt(await load(at("eased.celz"), { addins }), 300)]).toEqual([25, 9]);
    await expect(load(at("eased.celz"))).rejects.toThrow(/path.ease: "Square" is not an easing/);
  });

  test("can be named in an edit, until its add-in goes", async () => {
    const { addins, host, data } = await loadWith((progress) => progress ** 2);
    host.addEasing("root", Math.sqrt);
    const setEase = (ease) =>
      data.clips
        .get(0)
        .layers.get(0)
        .set("path", { ...SLIDE, ease });
    setEase("root");
    expect(() => setEase("rot")).toThrow('did you mean "root"?');
    await addins.disconnect();
    expect(() => setEase("square")).toThrow('"square" is not an easing');
    expect(xAt(data, 250)).toBe(50);
  });

  test.each(["path", "fade", "rotate", "scale"])(
    "on %s draws a crowd of 300 as a built-in one does",
    async (channel) => {
      const { addins, host } = await withHost();
      host.addEasing("quarters", (progress) => Math.floor(progress * 4) / 4);
      const motion = {
        path: SLIDE,
        fade: { values: [1, 0] },
        rotate: { values: [0, 90] },
        scale: { values: [1, 2] },
      }[channel];
      async function pictureWith(ease) {
        const spec = specOf("a", {
          frames: [{ image: "dot", rect: [8, 0, 4, 4] }],
          [channel]: { ...motion, duration: 1000, ease },
        });
        const data = await load(put("crowd.cel.json", spec), { addins });
        const stage = new Stage({ width: 260, height: 130 });
        for (let index = 0; index < 300; index++) {
          stage
            .add(new Player(data, { x: (index % 20) * 8, y: Math.floor(index / 20) * 8 }))
            .play("a", { startTime: -index * 10 });
        }
        for (const time of [1, 17, 33, 1333]) {
          stage.update(time);
          pictureOf(stage);
        }
        return pictureOf(stage);
      }
      const picture = await pictureWith("quarters");
      expect(differences(picture, await pictureWith("steps(4)"))).toEqual([]);
      expect(differences(picture, await pictureWith("linear"))).not.toEqual([]);
    },
  );

  test.each([fail, () => Number.NaN])("that fails is reported once, and is linear: %#", async (ease) => {
    const { data, reported } = await loadWith(ease);
    expect([xAt(data, 250), xAt(data, 500)]).toEqual([25, 50]);
    expect(reported).toEqual([expect.stringContaining('"mine" failed in its easing "square"')]);
  });
});
