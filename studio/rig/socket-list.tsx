import { Plus } from "lucide-preact";
import type { JSX } from "preact";
import type { RigSession } from "./rig-session.js";
import { SocketCard } from "./socket-card.js";

export function SocketList({ session }: { readonly session: RigSession }): JSX.Element {
  const bone = session.bone.value;
  const sockets = session.sockets.value;
  return (
    <section aria-label="Sockets">
      <div class="bar">
        <h2>Sockets</h2>
        <span class="spacer" />
        <button
          type="button"
          class="quiet"
          title={bone === undefined ? "Select a bone first" : `On ${session.boneName(bone)}`}
          disabled={bone === undefined}
          onClick={() => bone !== undefined && session.addSocket(bone)}
        >
          <Plus size={16} aria-hidden /> Add socket
        </button>
      </div>
      {session.sidecarSockets.length > 0 && (
        <p class="rig-empty">From the sidecar: {session.sidecarSockets.join(", ")}</p>
      )}
      {sockets.map((socket, index) => (
        // Keyed by place, so that a field keeps the focus when its socket is renamed.
        <SocketCard key={index} session={session} socket={socket} />
      ))}
      {sockets.length === 0 && (
        <p class="rig-empty">
          Select a bone and add a socket, to hold a prop or to mark a point in every baked frame.
        </p>
      )}
    </section>
  );
}
