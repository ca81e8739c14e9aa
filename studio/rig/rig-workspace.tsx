import "./rig.css";
import { Flame } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { useStudio } from "../state/context.js";
import { useShortcuts } from "../ui/shortcuts.js";
import { askToBake } from "./bake-dialog.js";
import { BoneMapEditor, openMapping } from "./bone-map-editor.js";
import { BoneTree } from "./bone-tree.js";
import { ClipFileList } from "./clip-file-list.js";
import { MeshList } from "./mesh-list.js";
import { ModelMisfitList } from "./misfit-list.js";
import type { Model } from "./model.js";
import { OrbitView } from "./orbit-view.js";
import { RigClips } from "./rig-clips.js";
import { RigTransport } from "./rig-transport.js";
import { SocketList } from "./socket-list.js";

export function RigWorkspace({ model }: { readonly model: Model }): JSX.Element {
  const studio = useStudio();
  const { session, form } = model;
  useEffect(() => () => session.clock.pause(), [session]);
  const bake = (): void => askToBake(studio, form);
  const mapping = openMapping(session);
  useShortcuts([{ keys: "Ctrl+B", label: "Bake", whileTyping: true, run: bake }]);
  return (
    <main class="workspace rig">
      <nav class="pane left" aria-label="Clips">
        <RigClips session={session} />
        <ClipFileList model={model} />
      </nav>
      <section class="pane middle" aria-label="Viewport">
        <OrbitView session={session}>
          <button type="button" class="primary" title="Bake sprites (Ctrl+B)" onClick={bake}>
            <Flame size={16} aria-hidden /> Bake…
          </button>
        </OrbitView>
      </section>
      <aside class="pane right" aria-label="Model">
        <ModelMisfitList model={model} />
        {mapping ? (
          <BoneMapEditor key={mapping.index} session={session} {...mapping} />
        ) : (
          <>
            <BoneTree key={session.rig.bones} session={session} />
            <div class="rig-parts">
              <SocketList model={model} />
              <MeshList session={session} />
            </div>
          </>
        )}
      </aside>
      <section class="pane bottom" aria-label="Playback">
        <RigTransport clock={session.clock} />
      </section>
    </main>
  );
}
