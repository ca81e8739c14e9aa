import "./opening.css";
import type { AnimationData } from "celwork";
import { Bone, File, FolderOpen, History } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useStudio } from "../state/context.js";
import { EXAMPLES, type Example } from "./examples.js";
import { newSkeleton } from "./new-skeleton.js";
import { Preview, prefersStillness } from "./preview.js";

export function Gallery(): JSX.Element {
  const studio = useStudio();
  return (
    <main class="gallery">
      <div>
        <section class="welcome">
          <div>
            <h2>See, edit and export game animations</h2>
            <p class="muted">
              Drop a file here with its images: Aseprite, an atlas, a sprite sheet, a GIF, numbered frames, a
              skeleton, or a model in glTF, FBX, VRM or BVH. Loose pictures or a Photoshop file become a
              skeleton.
            </p>
          </div>
          <button
            type="button"
            onClick={() =>
              studio.attempt(async () => studio.files.show(await newSkeleton(studio.addins.set)))
            }
          >
            <Bone size={16} aria-hidden /> New skeleton
          </button>
          <button
            type="button"
            class="primary"
            onClick={() => studio.attempt(() => studio.files.chooseAndOpen())}
          >
            <FolderOpen size={16} aria-hidden /> Choose files
          </button>
        </section>
        <UnsavedWork />
        <FolderFiles />
        <h2 class="heading">Examples</h2>
        <div class="cards">
          {EXAMPLES.map((example) => (
            <Card key={example.title} example={example} />
          ))}
        </div>
      </div>
    </main>
  );
}

function Card({ example }: { readonly example: Example }): JSX.Element {
  const studio = useStudio();
  const [data, setData] = useState<AnimationData>();
  useEffect(() => void studio.attempt(async () => setData(await example.preview())), [example]);
  const open = async (): Promise<void> => {
    if ((await example.open(studio)) && !prefersStillness()) {
      studio.editor.peek()?.clock.play();
    }
  };
  return (
    <button type="button" class="card" onClick={() => studio.attempt(open)}>
      <span class="card-picture" aria-hidden="true">
        <Preview data={data} width={300} height={160} label={example.title} start={example.start} />
        {data === undefined && <span class="muted">Loading…</span>}
      </span>
      <b>{example.title}</b>
      <span class="muted">{example.description}</span>
    </button>
  );
}

function UnsavedWork(): JSX.Element | null {
  const studio = useStudio();
  const { length } = studio.files.recovery.unclaimed.value;
  return length === 0 ? null : (
    <button type="button" class="unsaved-work" onClick={() => studio.attempt(() => studio.files.recover())}>
      <History size={16} aria-hidden /> Unsaved work ({length})…
    </button>
  );
}

function FolderFiles(): JSX.Element | null {
  const studio = useStudio();
  const folder = studio.files.folder.value;
  if (folder === undefined || folder.files.length === 0) {
    return null;
  }
  return (
    <>
      <h2 class="heading">In {folder.name}</h2>
      <div class="folder-files">
        {folder.files.map((path) => (
          <button
            key={path}
            type="button"
            class="quiet"
            title={path}
            onClick={() => studio.attempt(() => studio.files.openPath(path))}
          >
            <File size={14} aria-hidden />
            <span class="clipped">{path}</span>
          </button>
        ))}
      </div>
    </>
  );
}
