import { knownOptions, refuse, unknownName } from "../base/arguments.js";
import { quote } from "../base/suggest.js";
import { checkFields, checkList, fault, type Report, RIG_LIMITS, strict } from "./data/checks.js";
import { type HumanoidBones, readHumanoid } from "./data/humanoid-map.js";
import { Palette, type RigMesh, type RigSkin, readMesh } from "./data/meshes.js";
import { checkName, type RigClip, readClip, withEvents } from "./data/rig-clip.js";
import { type RigBone, Skeleton } from "./data/skeleton.js";
import type { BoneKey, Numbers, RigClipSpec, RigEventSpec, RigSpec, RigTransform } from "./data/spec.js";
import { identity, matrixOf } from "./data/transforms.js";
import { humanoidOf } from "./retarget/humanoid-of.js";
import { type BoneMatch, matchBones, planTransfer } from "./retarget/transfer.js";

/** Where a socket is. */
export interface RigSocketOptions {
  /** The bone that it moves with. */
  readonly bone: BoneKey;
  /** Relative to the bone: a matrix, or translation, rotation and scale. Default: none. */
  readonly offset?: RigTransform | Numbers;
}

/** Which clips `addClips` takes, and what it calls them. */
export interface AddClipsOptions {
  /** The names of those to take. Default: all. */
  readonly clips?: readonly string[];
  /** Put before each name. Default: nothing. */
  readonly prefix?: string;
  /** A new name, where just one clip is taken. */
  readonly name?: string;
  /**
   * Pairs bones of the source (the keys) with bones of this rig. One of VRM's bone names may stand on either side.
   * @example { leftUpperArm: "arm_1", "Bip01 Head": "head", tail: "Tail1" }
   */
  readonly map?: Readonly<Record<string, BoneKey>>;
}

interface BoneSocket {
  readonly bone: number;
  readonly offset: readonly number[];
}

/**
 * A skeleton with its meshes and clips: checked once, and shared by any number of players. It usually comes from `loadRig`.
 *
 * @example
 * const arm = new RigData({
 *   bones: [{ name: "upper" }, { name: "lower", parent: "upper", translation: [0, 1, 0] }],
 *   clips: [{ name: "bend", tracks: [{ bone: "lower", property: "rotation", times: [0, 500], values: [[0, 0, 0, 1], [0, 0, 0.7, 0.7]] }] }],
 * });
 */
export class RigData {
  /** Every node, by its glTF index. */
  readonly bones: readonly RigBone[];
  /** By their glTF index. */
  readonly skins: readonly RigSkin[];
  /** One for each glTF primitive of each node, in the order of the nodes. */
  readonly meshes: readonly RigMesh[];
  /** Skin matrices for each character: the joints of each skin in turn, then each bone that carries a rigid mesh. */
  readonly matrixCount: number;
  /** Morph weights for each character. */
  readonly morphCount: number;
  /** @internal */
  readonly skeleton: Skeleton;
  /** @internal */
  readonly palette: Palette;
  /**
   * Goes up when a clip changes.
   * @internal
   */
  revision = 0;
  /**
   * Players keep here what they share.
   * @internal
   */
  shared: object | undefined = undefined;
  /**
   * The humanoid bones that its spec names.
   * @internal
   */
  readonly givenHumanoid: HumanoidBones;
  /**
   * The files that it and its clips were read from, which no output may replace. Only Node fills this.
   * @internal
   */
  readonly sourcePaths: string[] = [];
  private sourceFormat: string | undefined = undefined;
  private recognised: { readonly roles: HumanoidBones | undefined } | undefined = undefined;
  private readonly notes: string[] = [];
  private readonly clipsByName = new Map<string, RigClip>();
  private readonly socketsByName = new Map<string, BoneSocket>();

  /** The spec's numbers are copied. */
  constructor(spec: RigSpec);
  /** @internal */
  constructor(spec: RigSpec, report: Report);
  constructor(spec: RigSpec, report = strict) {
    checkFields(spec, ["bones", "skins", "meshes", "clips", "humanoid"], "the rig");
    const skeleton = new Skeleton(spec, report);
    this.skeleton = skeleton;
    this.palette = new Palette(skeleton);
    this.bones = skeleton.bones;
    this.skins = checkList(spec.skins ?? [], "skins", RIG_LIMITS.bones).map((skin, index) =>
      this.palette.addSkin(skin, `skins[${index}]`, report),
    );
    this.meshes = (spec.meshes ?? []).map((mesh, index) => readMesh(mesh, `meshes[${index}]`, this, report));
    Object.freeze(this.meshes);
    skeleton.preferJoints(new Set(this.skins.flatMap((skin) => skin.joints)));
    this.givenHumanoid = readHumanoid(spec.humanoid ?? {}, skeleton, report);
    this.matrixCount = this.palette.bones.length;
    this.morphCount = skeleton.morphCount;
    checkList(spec.clips ?? [], "clips", RIG_LIMITS.clips).forEach((clip, index) => {
      if (this.clipsByName.has(clip?.name)) {
        fault(`clips[${index}].name`, `another clip is called ${quote(clip.name)}; rename one`);
      }
      this.put(readClip(clip, `clips[${index}]`, skeleton, this.warn, report));
    });
  }

  /** The kind of file that it came from: "gltf", "glb", "vrm", "fbx" or "bvh". Undefined if it was built in code. */
  get format(): string | undefined {
    return this.sourceFormat;
  }

  /**
   * The index of each bone that was recognised, by VRM's names, such as `hips` and `leftUpperArm`. Undefined unless
   * it has two arms and two legs.
   */
  get humanoid(): HumanoidBones | undefined {
    this.recognised ??= { roles: humanoidOf(this) };
    return this.recognised.roles;
  }

  /** In the order in which they were added. */
  get clips(): readonly RigClip[] {
    return [...this.clipsByName.values()];
  }

  /** The names that `addSocket` was given. */
  get sockets(): readonly string[] {
    return [...this.socketsByName.keys()];
  }

  /** What was odd about the file, or about clips that were added. */
  get warnings(): readonly string[] {
    return [...this.notes];
  }

  /** The clip of that name. Throws if there is none. */
  clip(name: string): RigClip {
    const clip = this.clipsByName.get(name);
    if (clip === undefined) {
      throw unknownName("clip", name, this.clipsByName.keys());
    }
    return clip;
  }

  /** Adds a clip, or replaces the one of that name. A track for a bone that the rig lacks is skipped, with a warning. */
  addClip(spec: RigClipSpec): RigClip {
    return this.put(readClip(spec, "clip", this.skeleton, this.warn));
  }

  /**
   * Adds the clips of another rig, or replaces those of the same names. On the same skeleton, tracks bind to bones
   * by name. Between two humanoids they are retargeted. Otherwise it throws, and says which bones to `map`.
   */
  addClips(source: RigData, options: AddClipsOptions = {}): RigClip[] {
    if (!(source instanceof RigData)) {
      refuse("the source of clips", "a RigData", source);
    }
    knownOptions(options, ["clips", "prefix", "name", "map"]);
    const { clips: names, prefix = "" } = options;
    if (typeof prefix !== "string") {
      refuse("prefix", "text", prefix);
    }
    const clips =
      names === undefined
        ? source.clips
        : checkList(names, "clips", RIG_LIMITS.clips).map((name) => source.clip(name));
    if (options.name !== undefined && clips.length !== 1) {
      refuse("name", `left out where ${clips.length} clips are taken`, options.name);
    }
    const named = clips.map((clip) => ({
      ...clip,
      name: prefix + checkName(options.name ?? clip.name, "name"),
    }));
    this.checkRoom(named);
    const added = named.map(planTransfer(source, this, options.map ?? {}, this.warn));
    this.sourcePaths.push(...source.sourcePaths.filter((path) => !this.sourcePaths.includes(path)));
    return added.map((clip) => this.put(clip));
  }

  /** Which bones `addClips` would take for each other, with that `map`. It answers also where `addClips` would refuse. */
  matchBones(source: RigData, map: AddClipsOptions["map"] = {}): BoneMatch {
    if (!(source instanceof RigData)) {
      refuse("the source of clips", "a RigData", source);
    }
    return matchBones(source, this, map);
  }

  /** A rig that shares this one's bones and meshes. Clips, events and sockets that either gains later are its own. */
  clone(): RigData {
    return Object.assign(Object.create(RigData.prototype), this, {
      shared: undefined,
      sourcePaths: [...this.sourcePaths],
      notes: [...this.notes],
      clipsByName: new Map(this.clipsByName),
      socketsByName: new Map(this.socketsByName),
    });
  }

  /**
   * Gives a clip an event, which its players deliver on each pass.
   * @example knight.addEvent("Walking_A", { at: 250, name: "step" });
   */
  addEvent(clip: string, event: RigEventSpec): void {
    this.put(withEvents(this.clip(clip), [event], () => "event"));
  }

  /** Names a place on a bone. Wherever a socket is asked for, a bone's own name does as well. */
  addSocket(name: string, options: RigSocketOptions): void {
    knownOptions(options, ["bone", "offset"]);
    const offset = matrixOf(options.offset ?? {}, "offset");
    this.socketsByName.set(checkName(name, "the socket's name"), {
      bone: this.skeleton.indexOf(options.bone),
      offset,
    });
  }

  /** @internal */
  socket(name: string): BoneSocket {
    const socket = this.socketsByName.get(name);
    if (socket !== undefined) {
      return socket;
    }
    const [bone] = this.skeleton.namesakes(name);
    if (bone === undefined) {
      throw unknownName("socket or bone", name, [...this.sockets, ...this.skeleton.names]);
    }
    return { bone, offset: identity() };
  }

  /**
   * Records the kind of file that it was read from, and what the reader found odd.
   * @internal
   */
  noteSource(format: string | undefined, warnings: readonly string[]): void {
    this.sourceFormat = format;
    this.notes.unshift(...warnings);
  }

  private readonly warn = (reason: string): void => {
    this.notes.push(reason);
  };

  private checkRoom(clips: readonly RigClip[]): void {
    const fresh = clips.filter(({ name }) => !this.clipsByName.has(name));
    if (this.clipsByName.size + fresh.length > RIG_LIMITS.clips) {
      fault("clips", `may have at most ${RIG_LIMITS.clips} entries`, "limit-exceeded");
    }
  }

  private put(clip: RigClip): RigClip {
    this.checkRoom([clip]);
    this.clipsByName.set(clip.name, clip);
    this.revision++;
    return clip;
  }
}
