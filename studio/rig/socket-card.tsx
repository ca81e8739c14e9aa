import { Paperclip, Trash2, X } from "lucide-preact";
import type { JSX } from "preact";
import { attachProp } from "../files/model-additions.js";
import { useStudio } from "../state/context.js";
import { chooseFiles } from "../ui/choose-files.js";
import { ChoiceInput } from "../ui/fields/choice-input.js";
import { Field } from "../ui/fields/field.js";
import { NumberInput } from "../ui/fields/number-input.js";
import { PairInput } from "../ui/fields/pair-input.js";
import { TextInput } from "../ui/fields/text-input.js";
import { IconButton } from "../ui/icon-button.js";
import { boneChoices, boneIndex, boneKey } from "./bones.js";
import { type Socket, socketNameOf } from "./mentions.js";
import type { Model } from "./model.js";
import { fileNameIn, plainPath } from "./paths.js";
import { changeSocket, propsIn, removeSocket, renameSocket, setProp } from "./sockets.js";
import type { Vector } from "./space.js";

interface SocketCardProps {
  readonly model: Model;
  /** Only a name for a bone, or a socket of the sidecar, that is marked or holds a prop. */
  readonly socket: Socket | string;
}

const XYZ = { parts: ["x", "y", "z"], defaults: [0, 0, 0] };

export function SocketCard({ model, socket }: SocketCardProps): JSX.Element {
  const studio = useStudio();
  const name = socketNameOf(socket);
  const rig = model.fitted.bare.value;
  const prop = new Map(Object.entries(propsIn(model.settings.value))).get(name);
  const attach = async (): Promise<void> =>
    attachProp(studio, model, name, await chooseFiles({ multiple: true }));
  return (
    <fieldset class="socket-card" aria-label={`Socket ${name}`}>
      <Field label="Name">
        <TextInput
          value={name}
          disabled={typeof socket === "string"}
          onChange={(wanted = "") => model.edit("rename socket", renameSocket(rig, name, wanted))}
        />
        <IconButton
          icon={Trash2}
          label="Remove socket"
          onClick={() => model.edit("remove socket", removeSocket(name))}
        />
      </Field>
      {typeof socket !== "string" && <PlaceFields model={model} socket={socket} />}
      <Field label="Prop">
        <button
          type="button"
          class="prop-button"
          title={prop ? plainPath(prop) : "Choose a .glb, or a .gltf or an .fbx with its files"}
          onClick={() => studio.attempt(attach)}
        >
          <Paperclip size={14} aria-hidden />
          <span class="clipped">{prop ? fileNameIn(prop) : "Attach a model…"}</span>
        </button>
        {prop && (
          <IconButton
            icon={X}
            label="Remove prop"
            onClick={() => model.edit("remove prop", setProp(name, undefined))}
          />
        )}
      </Field>
    </fieldset>
  );
}

function PlaceFields({ model, socket }: { readonly model: Model; readonly socket: Socket }): JSX.Element {
  const { name } = socket;
  const rig = model.fitted.bare.value;
  const bone = boneIndex(rig, socket.bone);
  return (
    <>
      <Field label="Bone">
        <ChoiceInput
          value={bone}
          choices={boneChoices(rig)}
          placeholder={bone === undefined ? `${socket.bone} (gone)` : undefined}
          onChange={(index) =>
            model.edit("change socket's bone", changeSocket(name, { bone: boneKey(rig, index) }))
          }
        />
      </Field>
      <Field label="Offset" hint="From the bone, in its own units">
        <PairInput<Vector>
          {...XYZ}
          {...model.control<Vector>("move socket", (translation) => changeSocket(name, { translation }))}
          value={socket.translation ?? [0, 0, 0]}
          step={0.01}
        />
      </Field>
      <Field label="Rotation" hint="Degrees about x, then y, then z">
        <PairInput<Vector>
          {...XYZ}
          {...model.control<Vector>("turn socket", (angles) => changeSocket(name, { angles }))}
          value={socket.angles ?? [0, 0, 0]}
        />
      </Field>
      <Field label="Scale">
        <NumberInput
          {...model.control<number>("scale socket", (scale) =>
            changeSocket(name, { scale: scale === 1 ? undefined : scale }),
          )}
          value={socket.scale ?? 1}
          min={0.01}
          step={0.01}
          unit="×"
        />
      </Field>
    </>
  );
}
