import { batch, computed, signal } from "@preact/signals";
import type { RigData } from "celwork/rig";
import type { BakeOptions } from "celwork/web";
import { Clock } from "../state/clock.js";
import { freeName } from "../state/free-name.js";
import { quaternionOf, type Vector } from "./space.js";

export interface Socket {
  readonly name: string;
  /** An index. */
  readonly bone: number;
  readonly position: Vector;
  /** Degrees about x, then y, then z. */
  readonly rotation: Vector;
  readonly scale: number;
  readonly prop?: Prop;
}

/** A model that hangs from a socket. */
export interface Prop {
  readonly rig: RigData;
  /** What it was loaded from, in memory and named by path. The model itself comes first. */
  readonly files: readonly File[];
}

/** A model that is open, and all that is set up on it for a bake. */
export class RigSession {
  /** Indices into the rig's `meshes`, for each node that has some, by a name that no other here has. */
  readonly meshes = new Map<string, number[]>();
  /** Undefined for the rest pose. */
  readonly clip = signal<string | undefined>(undefined);
  readonly clock = new Clock(
    computed(() => (this.clip.value === undefined ? 0 : this.rig.clip(this.clip.value).duration)),
  );
  /** The selected bone's index. */
  readonly bone = signal<number | undefined>(undefined);
  readonly sockets = signal<readonly Socket[]>([]);
  /** The names of the sockets that the model's sidecar gives. They are edited there. */
  readonly sidecarSockets: readonly string[];
  /** Keys of `meshes`. */
  readonly hidden = signal<readonly string[]>([]);
  readonly inPlace = signal(false);
  readonly showsBones = signal(false);
  readonly showsSockets = signal(true);
  readonly showsGrid = signal(true);
  /** By socket. It stays the same object while only offsets change, which the rig passes on by itself. */
  private readonly props = signal<Readonly<Record<string, RigData>>>({});

  /** What is drawn of the model, for a viewer or a bake. */
  readonly dressing = computed(
    (): Pick<BakeOptions, "attach" | "hideMeshes" | "inPlace"> => ({
      attach: this.props.value,
      hideMeshes: this.hidden.value.flatMap((name) => this.meshes.get(name) ?? []),
      inPlace: this.inPlace.value,
    }),
  );

  constructor(readonly rig: RigData) {
    const { clips, meshes, bones } = rig;
    this.sidecarSockets = rig.sockets;
    const names = new Map<number, string>();
    for (const [index, { bone, name }] of meshes.entries()) {
      const key = names.get(bone) ?? freeName(bones[bone]?.name || name || "mesh", [...this.meshes.keys()]);
      names.set(bone, key);
      this.meshes.set(key, [...(this.meshes.get(key) ?? []), index]);
    }
    this.showsBones.value = meshes.length === 0;
    this.clip.value = (clips.find(({ name }) => /^idle$/i.test(name)) ?? clips.at(0))?.name;
  }

  show(clip: string | undefined): void {
    batch(() => {
      this.clip.value = clip;
      this.clock.seek(0);
    });
    if (clip === undefined) {
      this.clock.pause();
    }
  }

  /** Those of the sidecar, and those that were set up here. */
  socketNames(): string[] {
    return [...new Set([...this.sidecarSockets, ...this.sockets.peek().map(({ name }) => name)])];
  }

  boneName(bone: number): string {
    return this.rig.bones[bone].name || `node ${bone}`;
  }

  toggleHidden(name: string): void {
    const hidden = this.hidden.peek();
    this.hidden.value = hidden.includes(name) ? hidden.filter((other) => other !== name) : [...hidden, name];
  }

  addSocket(bone: number): void {
    let number = 1;
    while (this.isTaken(`socket${number}`)) {
      number++;
    }
    const socket: Socket = {
      name: `socket${number}`,
      bone,
      position: [0, 0, 0],
      rotation: [0, 0, 0],
      scale: 1,
    };
    this.define(socket);
    this.setSockets([...this.sockets.peek(), socket]);
    this.showsSockets.value = true;
  }

  /** A bad change throws, and changes nothing. */
  changeSocket(name: string, changes: Partial<Socket>): void {
    if (changes.name !== undefined && changes.name !== name && this.isTaken(changes.name)) {
      throw new Error("a bone or another socket has this name");
    }
    const change = (socket: Socket): Socket => this.define({ ...socket, ...changes });
    this.setSockets(this.sockets.peek().map((socket) => (socket.name === name ? change(socket) : socket)));
  }

  /** The rig keeps it, but nothing asks for it again. */
  removeSocket(name: string): void {
    this.setSockets(this.sockets.peek().filter((socket) => socket.name !== name));
  }

  restoreSockets(sockets: readonly Socket[]): void {
    this.setSockets(sockets.map((socket) => this.define(socket)));
  }

  private define(socket: Socket): Socket {
    const { name, bone, position, rotation, scale } = socket;
    this.rig.addSocket(name, {
      bone,
      offset: { translation: position, rotation: quaternionOf(rotation), scale },
    });
    return socket;
  }

  private setSockets(sockets: readonly Socket[]): void {
    const held = sockets.flatMap(({ name, prop }) => (prop ? [[name, prop.rig] as const] : []));
    const props = this.props.peek();
    const isSame =
      held.length === Object.keys(props).length && held.every(([name, rig]) => props[name] === rig);
    batch(() => {
      this.sockets.value = sockets;
      this.props.value = isSame ? props : Object.fromEntries(held);
    });
  }

  private isTaken(wanted: string): boolean {
    return this.socketNames().includes(wanted) || this.rig.bones.some(({ name }) => name === wanted);
  }
}
