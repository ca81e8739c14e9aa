import { load } from "celwork/web";
import { Editor } from "../state/editor.js";
import type { Studio } from "../state/studio.js";
export async function chooseAndOpen(studio: Studio): Promise<void> {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.onchange = () =>
    studio.attempt(async () => {
      const files = [...(input.files ?? [])];
      await studio.files.show(new Editor(await load(files), { name: files[0].name }));
    });
  input.click();
}
