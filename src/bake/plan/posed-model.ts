import { mat3 } from "gl-matrix";
import { refuse } from "../../base/arguments.js";
import { CelworkError } from "../../base/errors.js";
import { quote } from "../../base/suggest.js";
import type { RigMesh } from "../../rig/data/meshes.js";
import { RigData } from "../../rig/rig-data.js";
import { RigPlayer } from "../../rig/rig-player.js";
import type { BakeSheetOptions } from "../options.js";
import { BODY, type RasterPose, type Vector } from "../raster/scene.js";
import { layersOfMeshes, type Piece, readEquipment } from "./equipment.js";
import { knownNames, knownSockets } from "./names.js";
import { checkTriangles } from "./parts.js";

/** A time within one pass of a clip, or the rest pose. */
export interface ClipTime {
  readonly clip: string | undefined;
  readonly time: number;
}

interface PlayerMesh {
  readonly player: RigPlayer;
  readonly index: number;
  readonly mesh: RigMesh;
}

/** A mesh that is drawn. `node` and `layer` are as in a `Part`. */
interface ShownMesh extends PlayerMesh {
  readonly node: number;
  readonly layer: number;
  /** Whether it is of the model itself, and no equipment. */
  readonly isBody: boolean;
}

/** A model with its props, standing with its pivot at the origin. */
export class PosedModel {
  readonly player: RigPlayer;
  readonly meshes: readonly ShownMesh[];
  /** Of equipment. */
  readonly pieces: readonly Piece[];
  /** In the model's own space. */
  readonly pivot: Vector;
  /** The longest side of the box around its rest pose. */
  readonly span: number;
  readonly warnings: string[] = [];
  /** With the hidden ones. */
  private readonly allMeshes: readonly PlayerMesh[];
  private clip: string | undefined;
  private propCount = 0;
  private rest: Float32Array | undefined;

  constructor(
    readonly rig: RigData,
    private readonly options: BakeSheetOptions,
  ) {
    const { attach = {}, inPlace = false } = options;
    if (!(rig instanceof RigData)) {
      refuse("the model", "a RigData, such as `await loadRig(…)` gives", rig);
    }
    if (typeof inPlace !== "boolean") {
      knownNames([inPlace], "bone", rig.skeleton.names);
    }
    this.player = new RigPlayer(rig, { rootMotion: rig.bones.length > 0 && inPlace });
    const own = meshesOf(this.player);
    this.pieces = readEquipment(rig, options, this.warnings);
    const layers = layersOfMeshes(rig, options, this.pieces, this.warnings);
    const shown = own.flatMap((each) => {
      const layer = layers.get(each.mesh);
      return layer === undefined ? [] : [{ ...each, layer, node: each.mesh.bone, isBody: layer === BODY }];
    });
    const props = [
      ...this.attachProps(attach, BODY),
      ...this.pieces.flatMap((piece, layer) => this.attachProps(piece.attach, layer)),
    ];
    this.meshes = [...shown, ...props];
    this.allMeshes = [...own, ...props];
    checkTriangles(this.meshes.map(({ mesh }) => mesh));
    // Hiding and props leave the pivot alone, so that variants of a character line up.
    const { min, max } = (rig.meshes.length > 0 ? this.player : (props[0]?.player ?? this.player)).bounds;
    this.span = Math.max(...max.map((value, axis) => value - min[axis]));
    this.pivot = pivotOf(min, max, this.span);
    this.player.transform = { translation: this.pivot.map((value) => -value) };
  }

  checkShows(): void {
    const empty = this.pieces.find((_, piece) => !this.meshes.some(({ layer }) => layer === piece));
    if (empty !== undefined) {
      const cause =
        empty.meshes.size > 0
          ? "its meshes are hidden, or are those of another piece"
          : "it has no meshes or props";
      throw new CelworkError(
        "invalid-argument",
        `the equipment ${quote(empty.name)} has nothing to draw: ${cause}`,
      );
    }
    if (this.meshes.length === 0) {
      const cause =
        this.allMeshes.length > 0 ? "all of its meshes are hidden" : "it has no visible triangles";
      throw new CelworkError("invalid-data", `the model has nothing to draw: ${cause}`);
    }
  }

  /** The vertices before any clip moves them. */
  get restPositions(): Float32Array {
    this.rest ??= new PosedModel(this.rig, this.options).pose().positions;
    return this.rest;
  }

  /** Their world matrices. Afterwards `player` stands at that time too. */
  socketsAt(clipTime: ClipTime, names: readonly string[]): Float32Array[] {
    this.seek(clipTime);
    return names.map((name) => this.player.socketMatrix(name));
  }

  /** Without a time: as `player` stands. */
  pose(clipTime?: ClipTime): RasterPose {
    return this.poseOf(this.meshes, clipTime);
  }

  /** The vertices as if nothing were hidden, so that the layers of a character get the same guess of which clips loop. */
  wholeAt(clipTime: ClipTime): Float32Array {
    return this.poseOf(this.allMeshes, clipTime).positions;
  }

  private poseOf(meshes: readonly PlayerMesh[], clipTime: ClipTime | undefined): RasterPose {
    if (clipTime !== undefined) {
      this.seek(clipTime);
    }
    const length = meshes.reduce((sum, { mesh }) => sum + mesh.positions.length, 0);
    const [positions, normals] = [new Float32Array(length), new Float32Array(length)];
    const palettes = new Map<RigPlayer, Float32Array>();
    let start = 0;
    const mirrored = meshes.map(({ player: owner, index, mesh }) => {
      const end = start + mesh.positions.length;
      owner.skin(index, { positions: positions.subarray(start, end), normals: normals.subarray(start, end) });
      start = end;
      const palette = palettes.get(owner) ?? owner.skinMatrices;
      palettes.set(owner, palette);
      const first = (mesh.firstMatrix + (mesh.joints[0] ?? 0)) * 16;
      return mat3.determinant(mat3.fromMat4([], palette.subarray(first, first + 16))) < 0;
    });
    return { positions, normals, mirrored };
  }

  private seek({ clip, time }: ClipTime): void {
    if (clip !== this.clip && clip !== undefined) {
      this.player.play(clip, { repeat: 1, startTime: 0 });
    }
    this.clip = clip;
    this.player.update(time);
  }

  private attachProps(props: Readonly<Record<string, RigData>>, layer: number): ShownMesh[] {
    if (typeof props !== "object" || props === null || Array.isArray(props)) {
      refuse("attach", "an object with a RigData for each socket", props);
    }
    return knownSockets(this.rig, Object.keys(props)).flatMap((socket) => {
      const name = `the prop on ${quote(socket)}`;
      const prop = new RigPlayer(
        props[socket] instanceof RigData ? props[socket] : refuse(name, "a RigData", props[socket]),
      );
      const meshes = meshesOf(prop);
      if (meshes.length === 0) {
        throw new CelworkError("invalid-data", `${name} has nothing to draw: it has no visible triangles`);
      }
      this.player.attach(prop, socket);
      const node = -++this.propCount;
      return meshes.map((mesh) => ({ ...mesh, node, layer, isBody: false }));
    });
  }
}

function meshesOf(player: RigPlayer): PlayerMesh[] {
  const shows = ({ indices, material }: RigMesh): boolean =>
    indices.length > 0 && !(material?.alphaMode === "blend" && material.color?.[3] === 0);
  return player.rig.meshes.flatMap((mesh, index) => (shows(mesh) ? [{ player, index, mesh }] : []));
}

/**
 * The point on the ground under the rest pose. That is the origin, where the artist put it there: also for one that
 * hovers. Otherwise it is the middle of the underside.
 */
function pivotOf(min: Vector, max: Vector, span: number): Vector {
  const isOver = [0, 2].every((axis) => min[axis] <= 0.05 * span && max[axis] >= -0.05 * span);
  const isOnGround = min[1] >= -0.05 * span && min[1] <= span;
  const middle = (axis: number): number => (isOver ? 0 : (min[axis] + max[axis]) / 2);
  return [middle(0), isOnGround ? 0 : min[1], middle(2)];
}
