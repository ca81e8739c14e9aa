import "./inspector.css";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { MeshPanel } from "../mesh/mesh-panel.js";
import { isMeshTool } from "../mesh/mesh-tools.js";
import { PosePanel } from "../pose/pose-panel.js";
import { SkeletonPanel } from "../setup/skeleton-panel.js";
import type { Editor } from "../state/editor.js";
import { Breadcrumb } from "./breadcrumb.js";
import { ClipPanel } from "./clip-panel.js";
import { FilePanel } from "./file/file-panel.js";
import { useKeptFocus, useRequest } from "./following.js";
import { FramePanel } from "./frame-panel.js";
import { LayerPanel } from "./layer-panel.js";

/** Nothing in here may read the playhead while it renders. */
export function Inspector({ editor }: { readonly editor: Editor }): JSX.Element {
  const root = useRef<HTMLDivElement>(null);
  const request = useRequest(editor);
  useKeptFocus(root);
  const { spec } = editor.version.value;
  const selection = editor.selection.value;
  const [clip, layer, frame] = [editor.clip.value, editor.layer.value, editor.frame.value];

  // The keys give each part fields of its own, so that what was typed for one never reaches another.
  const panel = (): JSX.Element => {
    if (isMeshTool(editor.tool.value) && !selection.isFile && selection.layer === undefined) {
      return <MeshPanel editor={editor} />;
    }
    if (editor.mode.value === "setup" && !selection.isFile) {
      return <SkeletonPanel editor={editor} />;
    }
    if ((selection.bone ?? selection.slot ?? selection.constraint) !== undefined) {
      return <PosePanel editor={editor} />;
    }
    if (selection.isFile || clip === undefined) {
      return <FilePanel key="file" editor={editor} spec={spec} />;
    }
    const clipSpec = spec.clips[clip.index];
    if (layer === undefined) {
      return <ClipPanel key={clip} editor={editor} clip={clip} spec={clipSpec} request={request} />;
    }
    const layerSpec = clipSpec.layers[layer.index];
    if (frame === undefined || selection.channel !== undefined) {
      return <LayerPanel key={layer} editor={editor} layer={layer} spec={layerSpec} request={request} />;
    }
    return (
      <FramePanel
        key={frame}
        editor={editor}
        layer={layer}
        frame={frame}
        spec={layerSpec.frames[frame.index]}
      />
    );
  };
  return (
    <div class="inspector" ref={root}>
      <Breadcrumb editor={editor} />
      {panel()}
    </div>
  );
}
