import { Plus } from "lucide-preact";
import type { JSX } from "preact";
import { boneName } from "./bones.js";
import { socketNameOf } from "./mentions.js";
import type { Model } from "./model.js";
import { SocketCard } from "./socket-card.js";
import { addSocket, newSocket, propsIn } from "./sockets.js";

export function SocketList({ model }: { readonly model: Model }): JSX.Element {
  const { session } = model;
  const [rig, settings, bone] = [model.fitted.bare.value, model.settings.value, session.bone.value];
  const { sockets = [] } = settings;
  const names = sockets.map(socketNameOf);
  const cards = [...sockets, ...Object.keys(propsIn(settings)).filter((holder) => !names.includes(holder))];
  const add = (index: number): void => {
    model.edit("add socket", addSocket(newSocket(rig, settings, index)));
    session.showsSockets.value = true;
  };
  return (
    <section aria-label="Sockets">
      <div class="bar">
        <h2>Sockets</h2>
        <span class="spacer" />
        <button
          type="button"
          class="quiet"
          title={bone === undefined ? "Select a bone first" : `On ${boneName(rig, bone)}`}
          disabled={bone === undefined}
          onClick={() => bone !== undefined && add(bone)}
        >
          <Plus size={16} aria-hidden /> Add socket
        </button>
      </div>
      {rig.sockets.length > 0 && <p class="rig-empty">From the sidecar: {rig.sockets.join(", ")}</p>}
      {cards.map((socket, index) => (
        // Keyed by place, so that a field keeps the focus when its socket is renamed.
        <SocketCard key={index} model={model} socket={socket} />
      ))}
      {cards.length === 0 && (
        <p class="rig-empty">
          Select a bone and add a socket, to hold a prop or to mark a point in every baked frame.
        </p>
      )}
    </section>
  );
}
