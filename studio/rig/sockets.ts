// Edits of sockets and props. A holder is the socket or the bone that a prop hangs from.
import type { BakeSettings } from "celwork/formats";
import type { RigData } from "celwork/rig";
import { unlessEmpty } from "../state/unless-empty.js";
import type { Change } from "./bake-document.js";
import { boneKey } from "./bones.js";
import { isEmptyPiece, type Piece, type Socket, socketNameOf } from "./mentions.js";

type Props = NonNullable<BakeSettings["attach"]>;

/** The path of the prop on each holder. Of several pieces of equipment on one, it is the first that starts visible. */
export function propsIn({ attach, equipment = {} }: BakeSettings): Props {
  const pieces = Object.values(equipment).toReversed();
  pieces.sort((one, other) => Number(one.visible ?? true) - Number(other.visible ?? true));
  return Object.fromEntries([...pieces, { attach }].flatMap((piece) => Object.entries(piece.attach ?? {})));
}

/** Changes each prop, in the body and in the equipment. A piece that loses all that it had goes too. */
function mapProps(
  settings: BakeSettings,
  change: (holder: string, path: string) => readonly [holder: string, path: string] | undefined,
): BakeSettings {
  const mapped = (attach: Props = {}): Props | undefined => {
    const entries = Object.entries(attach).map(([holder, path]) => change(holder, path));
    return unlessEmpty(Object.fromEntries(entries.filter((entry) => entry !== undefined)));
  };
  const pieces = Object.entries(settings.equipment ?? {}).flatMap(([name, piece]): [string, Piece][] => {
    const attach = mapped(piece.attach);
    return piece.attach && isEmptyPiece({ ...piece, attach }) ? [] : [[name, { ...piece, attach }]];
  });
  return { ...settings, attach: mapped(settings.attach), equipment: unlessEmpty(Object.fromEntries(pieces)) };
}

/** Replaces or removes the prop that shows on a holder. One that is equipment stays so. */
export function setProp(holder: string, path: string | undefined): Change {
  return (settings) => {
    const props = propsIn(settings);
    if (!Object.hasOwn(props, holder)) {
      return path === undefined ? settings : { ...settings, attach: { ...settings.attach, [holder]: path } };
    }
    return mapProps(settings, (own, earlier) => {
      const next = own === holder && earlier === props[holder] ? path : earlier;
      return next === undefined ? undefined : [own, next];
    });
  };
}

function isTaken(rig: RigData, { sockets = [] }: BakeSettings, wanted: string): boolean {
  return [...rig.sockets, ...sockets.map(socketNameOf), ...rig.bones.map(({ name }) => name)].includes(
    wanted,
  );
}

/** `rig` is the model as its file has it. */
export function newSocket(rig: RigData, settings: BakeSettings, bone: number): Socket {
  let number = 1;
  while (isTaken(rig, settings, `socket${number}`)) {
    number++;
  }
  return { name: `socket${number}`, bone: boneKey(rig, bone) };
}

export function addSocket(socket: Socket): Change {
  return (settings) => {
    const others = settings.sockets?.filter((other) => socketNameOf(other) !== socket.name) ?? [];
    return { ...settings, sockets: [...others, socket] };
  };
}

export function changeSocket(name: string, changes: Partial<Socket>): Change {
  return (settings) => ({
    ...settings,
    sockets: settings.sockets?.map((socket) =>
      typeof socket !== "string" && socket.name === name ? { ...socket, ...changes } : socket,
    ),
  });
}

/** Its props go along. */
export function renameSocket(rig: RigData, name: string, wanted: string): Change {
  return (settings) => {
    if (wanted !== name && isTaken(rig, settings, wanted)) {
      throw new Error("a bone or another socket has this name");
    }
    const renamed = changeSocket(name, { name: wanted })(settings);
    return mapProps(renamed, (holder, path) => [holder === name ? wanted : holder, path]);
  };
}

export function removeSocket(name: string): Change {
  return (settings) => ({
    ...mapProps(settings, (holder, path) => (holder === name ? undefined : [holder, path])),
    sockets: unlessEmpty(settings.sockets?.filter((socket) => socketNameOf(socket) !== name) ?? []),
  });
}
