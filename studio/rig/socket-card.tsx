import { viewRig } from "celwork/web";
import { Paperclip, Trash2, X } from "lucide-preact";
import type { JSX } from "preact";
import { rethrowForChosen } from "../opening/chosen-files.js";
import { useStudio } from "../state/context.js";
import { nameIn } from "../state/origin.js";
import { chooseFiles } from "../ui/choose-files.js";
import { ChoiceInput } from "../ui/fields/choice-input.js";
import { Field } from "../ui/fields/field.js";
import { NumberInput } from "../ui/fields/number-input.js";
import { PairInput } from "../ui/fields/pair-input.js";
import { TextInput } from "../ui/fields/text-input.js";
import { IconButton } from "../ui/icon-button.js";
import { loadModel, MODEL } from "./model.js";
import type { RigSession, Socket } from "./rig-session.js";
import type { Vector } from "./space.js";

interface SocketCardProps {
  readonly session: RigSession;
  readonly socket: Socket;
}

const ZERO: Vector = [0, 0, 0];
const XYZ = { parts: ["x", "y", "z"], defaults: ZERO };

export function SocketCard({ session, socket }: SocketCardProps): JSX.Element {
  const studio = useStudio();
  const change = (changes: Partial<Socket>): void => session.changeSocket(socket.name, changes);
  const attach = async (): Promise<void> => {
    const chosen = await chooseFiles({ multiple: true });
    const main = chosen.find(({ name }) => MODEL.test(name)) ?? chosen.at(0);
    if (main === undefined) {
      return;
    }
    // Copied, since a draft holds them, and a browser cannot read a chosen file once it has changed.
    const copies = [...new Set([main, ...chosen])].map(
      async (file) => new File([await file.arrayBuffer()], file.name),
    );
    const files = (await studio.files.findInFolder(main, chosen))?.files ?? (await Promise.all(copies));
    const rig = await loadModel(files, { path: files[0].name }).catch(rethrowForChosen);
    // One that cannot be drawn fails here, and is not attached.
    await viewRig(session.rig, { attach: { [socket.name]: rig } });
    change({ prop: { rig, files } });
    studio.notices.warn(rig.warnings);
  };
  const bones = session.rig.bones.map((_, value) => ({ value, label: session.boneName(value) }));
  return (
    <fieldset class="socket-card" aria-label={`Socket ${socket.name}`}>
      <Field label="Name">
        <TextInput value={socket.name} onChange={(name = "") => change({ name })} />
        <IconButton icon={Trash2} label="Remove socket" onClick={() => session.removeSocket(socket.name)} />
      </Field>
      <Field label="Bone">
        <ChoiceInput value={socket.bone} choices={bones} onChange={(bone) => change({ bone })} />
      </Field>
      <Field label="Offset" hint="From the bone, in its own units">
        <PairInput<Vector>
          {...XYZ}
          value={socket.position}
          step={0.01}
          onChange={(position = ZERO) => change({ position })}
        />
      </Field>
      <Field label="Rotation" hint="Degrees about x, then y, then z">
        <PairInput<Vector>
          {...XYZ}
          value={socket.rotation}
          onChange={(rotation = ZERO) => change({ rotation })}
        />
      </Field>
      <Field label="Scale">
        <NumberInput
          value={socket.scale}
          min={0.01}
          step={0.01}
          unit="×"
          onChange={(scale = 1) => change({ scale })}
        />
      </Field>
      <Field label="Prop">
        <button
          type="button"
          class="prop-button"
          title="Choose a .glb, or a .gltf or an .fbx with its files"
          onClick={() => studio.attempt(attach)}
        >
          <Paperclip size={14} aria-hidden />
          <span class="clipped">{socket.prop ? nameIn(socket.prop.files[0].name) : "Attach a model…"}</span>
        </button>
        {socket.prop && (
          <IconButton icon={X} label="Remove prop" onClick={() => change({ prop: undefined })} />
        )}
      </Field>
    </fieldset>
  );
}
