import { Network, Plus, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { addClips } from "../files/model-additions.js";
import { useStudio } from "../state/context.js";
import { chooseFiles } from "../ui/choose-files.js";
import { IconButton } from "../ui/icon-button.js";
import { removeClipFile } from "./clip-files.js";
import { clipFileOf } from "./mentions.js";
import type { Model } from "./model.js";
import { fileNameIn, plainPath } from "./paths.js";

export function ClipFileList({ model }: { readonly model: Model }): JSX.Element {
  const studio = useStudio();
  const { session, fitted } = model;
  const paths = model.settings.value.clipFiles?.map((entry) => clipFileOf(entry).file) ?? [];
  const add = async (): Promise<void> => addClips(studio, model, await chooseFiles({ multiple: true }));
  const row = (path: string, index: number): JSX.Element => {
    const { names, refusal } = fitted.clipped.value.added[index];
    const isLoaded = model.assets.value.get(path)?.rig !== undefined;
    const name = fileNameIn(path);
    const count = `${names.length} ${names.length === 1 ? "clip" : "clips"}`;
    const toggleMap = (): void => {
      session.mapped.value = session.mapped.peek() === index ? undefined : index;
      if (session.mapped.peek() === index && names.length > 0 && !names.includes(session.clip.peek() ?? "")) {
        session.show(names[0]);
      }
    };
    const remove = (): void => {
      session.mapped.value = undefined;
      model.edit("remove clip file", removeClipFile(fitted, index));
    };
    return (
      <li key={index} aria-label={name}>
        <div title={plainPath(path)}>
          <p class="clipped">{name}</p>
          <small class={isLoaded && !refusal ? "muted" : "error"}>
            {isLoaded ? (refusal ? "Needs a bone map" : count) : "Not loaded"}
          </small>
        </div>
        <IconButton
          icon={Network}
          label="Bone map"
          pressed={session.mapped.value === index}
          disabled={!isLoaded}
          onClick={toggleMap}
        />
        <IconButton icon={Trash2} label="Remove clip file" onClick={remove} />
      </li>
    );
  };
  return (
    <section class="clip-files" aria-label="Clip files">
      <div class="bar">
        <h2>Clip files</h2>
        <span class="spacer" />
        <button
          type="button"
          class="quiet"
          aria-label="Add clips"
          title="Add clips from FBX, BVH or glTF files"
          onClick={() => studio.attempt(add)}
        >
          <Plus size={16} aria-hidden /> Add
        </button>
      </div>
      <ul>{paths.map(row)}</ul>
      {paths.length === 0 && (
        <p class="rig-empty">Drop FBX, BVH or glTF files here to put their clips on this model.</p>
      )}
    </section>
  );
}
