import { ChevronRight } from "lucide-preact";
import { Fragment, type JSX } from "preact";
import type { Editor } from "../state/editor.js";
import type { Selection } from "../state/selection.js";

export function Breadcrumb({ editor }: { readonly editor: Editor }): JSX.Element {
  editor.watch();
  const { clip, layer, frame, channel, isFile } = editor.selection.value;
  const crumbs: [string, Selection][] = [["File", { clip, isFile: true }]];
  const isSetUp = editor.mode.value === "setup";
  if (isSetUp || editor.clip.value !== undefined) {
    crumbs.push([isSetUp ? "Skeleton" : (editor.clip.value?.name ?? ""), { clip }]);
  }
  crumbs.push(...skeletonCrumbs(editor));
  if (layer !== undefined && !isSetUp) {
    crumbs.push([editor.layer.value?.name ?? `Layer ${layer}`, { clip, layer }]);
  }
  if (frame !== undefined && channel === undefined && !isSetUp) {
    crumbs.push([`Frame ${frame}`, { clip, layer, frame }]);
  }
  // With the file showing, the clip stays as the way back.
  const current = isFile ? 0 : crumbs.length - 1;
  return (
    <nav class="bar breadcrumb" aria-label="Selection">
      {crumbs.map(([name, selection], depth) => (
        <Fragment key={depth}>
          {depth > 0 && <ChevronRight size={12} aria-hidden />}
          <button
            type="button"
            class="quiet"
            title={name}
            aria-current={depth === current ? "location" : undefined}
            onClick={() => editor.select(selection)}
          >
            <span class="clipped">{name}</span>
          </button>
        </Fragment>
      ))}
    </nav>
  );
}

/** The selected part of the skeleton, after the one that holds it. */
function skeletonCrumbs(editor: Editor): [string, Selection][] {
  const { clip, bone, slot, skin, constraint } = editor.selection.value;
  const { bones = [], slots = [] } = editor.version.value.spec.skeleton ?? {};
  const own = bone ?? slot ?? skin ?? constraint;
  const above =
    bone === undefined
      ? slots.find(({ name }) => name === slot)?.bone
      : bones.find(({ name }) => name === bone)?.parent;
  const crumbs: [string, Selection][] = above === undefined ? [] : [[above, { clip, bone: above }]];
  return own === undefined
    ? []
    : [...crumbs, [own, slot === undefined ? { clip, bone, skin, constraint } : { clip, slot }]];
}
