import { load } from "celwork/node";
import { expect, onTestFinished, test } from "vitest";
import { PAGE } from "../formats/atlas-support.js";
import { folderWith } from "../loading/support.js";
import { ATLAS, animated, shownAt } from "../spine/support.js";
import { serveStudio } from "./serve.js";
import { press, told, type, useStudio } from "./support.js";

const studio = useStudio();

test("a Spine file with a shared atlas opens, and its edits survive a reload and are saved", async () => {
  const hero = animated("4.2.1", { bones: { arm: { rotate: [{}, { time: 1, value: 90 }] } } });
  const at = folderWith({ "game/hero.json": hero, "game/all.atlas": ATLAS, "game/page.png": PAGE });
  const server = await serveStudio(at("settings"), at("game/hero.json"));
  onTestFinished(() => server.stop());
  const page = await studio.open(server.url);
  const kept = page.waitForResponse(/api\/draft\?/);
  await type(page, "Name", "wave");
  await kept;
  const asked = page.waitForEvent("dialog").then((dialog) => dialog.accept());
  await Promise.all([page.reload(), asked]);
  await told(page, "Restored your unsaved edits");
  await press(page, "Save");
  await told(page, "Saved hero.json.cel.json");
  const [saved, source] = [
    await load(at("game/hero.json")),
    await load(at("game/hero.json"), { sidecar: false }),
  ];
  expect(shownAt(saved, 400)).toEqual({ ...shownAt(source, 400), clip: "wave" });
});
