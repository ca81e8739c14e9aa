import { AnimationData, type AnimationSpec } from "celwork";
import type { Addins } from "celwork/addin";
import { toBytes } from "celwork/formats";
import { load } from "celwork/web";
import { unzipSync, zipSync } from "fflate";
import { Editor } from "../state/editor.js";
import { messageOf } from "../state/errors.js";
import type { Step } from "../state/history.js";
import type { Notices } from "../state/notices.js";
import type { DraftSource } from "./draft-keeper.js";
import type { EditsRecord } from "./draft-record.js";
import { OWN_EXTENSION } from "./name-dialog.js";
import type { Server } from "./server.js";
import { loadSource, packSource, sourceFilesOf, unpackSource, withSidecar } from "./source-files.js";
import { linkOf, SourceLink } from "./source-link.js";

const MOST_CHANGES = 20;
/** What had been changed in the draft that an editor was restored from. */
const EARLIER_CHANGES = new WeakMap<Editor, readonly string[]>();

/** An animation's unsaved edits. The bundle is a `.celz` that has its images under their names, and any linked art. */
export function editorDraft(editor: Editor): DraftSource {
  const { data, history } = editor;
  /** The latest step at the last moment when all was saved. */
  let lastSaved: Step | undefined;
  const changes = (): string[] => {
    const [done, undone] = [history.done.value, history.undone.value];
    const at = undone.indexOf(lastSaved as Step);
    const labels =
      at < 0
        ? done.slice(done.indexOf(lastSaved as Step) + 1).map(({ label }) => label)
        : undone.slice(at).map(({ label }) => `undo ${label}`);
    return [...new Set([...labels.reverse(), ...(EARLIER_CHANGES.get(editor) ?? [])])].slice(0, MOST_CHANGES);
  };
  return {
    content() {
      const [version, origin] = [editor.settledVersion.value, editor.origin.value];
      if (version !== editor.savedVersion.value) {
        return {
          origin,
          spec: version.spec,
          selection: editor.selection.value,
          mode: editor.mode.value,
          changes: changes(),
        };
      }
      lastSaved = history.done.value.at(-1);
      EARLIER_CHANGES.delete(editor);
      return undefined;
    },
    bundled() {
      const link = linkOf(editor);
      // Under names that no image has.
      const parts = { "": link?.basis.peek() ?? editor, "\0": link?.art.files ?? editor };
      return new Map<string, object>([
        ...data.images.names.map((name) => [name, data.images.get(name)] as const),
        ...Object.entries(parts),
      ]);
    },
    async bundle() {
      const link = linkOf(editor);
      const [bytes, source] = await Promise.all([
        toBytes(data),
        link && packSource(link.art.files, link.basis.peek().source.text),
      ]);
      return new Blob([
        source ? new Uint8Array(zipSync({ ...unzipSync(bytes), ...source }, { level: 0 })) : bytes,
      ]);
    },
  };
}

/** An editor as the draft left it, on the art that it was made on. The watcher then sees whether that has changed. */
export async function restoreEditor(
  record: EditsRecord,
  bundle: Blob,
  { addins, server, notices }: { addins: Addins; server: Server | undefined; notices: Notices },
): Promise<Editor> {
  const { origin, spec, selection, mode = "animate", changes = [] } = record;
  const entries = unzipSync(new Uint8Array(await bundle.arrayBuffer()));
  const editor = new Editor(await loadWithImages(spec, entries, addins), origin, false);
  editor.setMode(mode);
  editor.select(selection);
  EARLIER_CHANGES.set(editor, changes);
  try {
    const kept = OWN_EXTENSION.test(origin.name) ? undefined : unpackSource(entries);
    // A draft of an earlier release holds no art, but the disk may still.
    const isImported = !kept && origin.path !== undefined && !OWN_EXTENSION.test(origin.name);
    const read = isImported ? await server?.read(origin.path ?? "") : undefined;
    const files =
      read && read.stamp === origin.stamp ? await sourceFilesOf(read.files, read.options) : kept?.source;
    if (files !== undefined) {
      const saved = await loadSource(files, addins);
      const source =
        kept && kept.text !== saved.text ? await loadSource(withSidecar(files, kept.text), addins) : saved;
      new SourceLink(editor, notices, saved, files, source);
    }
  } catch (error) {
    notices.warn([
      `These edits can be saved only as a copy, since ${origin.name} cannot be loaded.`,
      messageOf(error),
    ]);
  }
  return editor;
}

/** The code that writes files is fetched on demand, which would be too late once the server has stopped. */
export async function preloadWriting(): Promise<void> {
  const dot = { width: 1, height: 1, data: new Uint8ClampedArray(4) };
  await bundleOf(
    new AnimationData({ celwork: 1, images: { dot: "dot.png" }, clips: [] }, { "dot.png": dot }),
  );
}

// A bundle gives its images paths of its own. The true ones are kept apart, and put back afterwards.

export async function bundleOf(data: AnimationData): Promise<Blob> {
  return new Blob([await toBytes(data)]);
}

export function sourcesIn({ images = {} }: AnimationSpec): [image: string, src: string][] {
  return Object.entries(images).map(([name, image]) => [name, typeof image === "string" ? image : image.src]);
}

/** Makes data of a spec, with the images of a bundle that may have an earlier spec. */
export async function loadWithImages(
  spec: AnimationSpec,
  files: Record<string, Uint8Array>,
  addins: Addins,
): Promise<AnimationData> {
  const paths = new Map(sourcesIn(JSON.parse(new TextDecoder().decode(files["animation.json"]))));
  const images = Object.entries(spec.images ?? {}).map(([name, image]) => {
    const src = paths.get(name);
    return [name, typeof image === "string" ? src : { ...image, src }];
  });
  const json = JSON.stringify(spec.images ? { ...spec, images: Object.fromEntries(images) } : spec);
  const data = await load(new Blob([json]), { files, addins, cache: false });
  data.batch(() => {
    for (const [name, src] of sourcesIn(spec)) {
      data.images.update(name, { src });
    }
  });
  return data;
}
