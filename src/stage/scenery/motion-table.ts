import type { Picture } from "../../draw/picture.js";
import type { PictureTable } from "../../draw/picture-table.js";
import { CHANNELS, MOST_TEXELS, MOTION_TRACKS } from "../../draw/scenery.js";
import { chosenCell, chosenFrame, type LayerChoice } from "../../pose/sample-layer.js";
import * as Value from "../../tables/layer-table.js";
import type { Track } from "../../time/track.js";
import { TexelTable } from "./texel-table.js";
import { piecesOf } from "./track-pieces.js";

/** A layer as some sprites show it. */
export interface Motion {
  readonly layer: Value.LayerTable;
  readonly choice: LayerChoice;
  /** Those that still run. Without any, it is one picture, and each record has all of its placement. */
  readonly tracks: readonly Track[];
  readonly address: number;
  readonly firstPicture: number;
  readonly pictures: readonly Picture[];
  users: number;
}

interface StoredTrack {
  readonly address: number;
  readonly count: number;
  /** For a track of frames or cells: those that it shows. Its pieces hold indices into this. */
  readonly shown: readonly number[];
}

const CHANNEL_OF: Readonly<Record<number, number>> = {
  [Value.PATH_X]: CHANNELS.path,
  [Value.SCALE_X]: CHANNELS.scale,
  [Value.ROTATION]: CHANNELS.rotation,
  [Value.OPACITY]: CHANNELS.opacity,
  [Value.FRAME]: CHANNELS.frame,
  [Value.CELL]: CHANNELS.cell,
};
/** All pictures of a motion stay on the GPU, so a long film is better played one frame at a time. */
const MOST_PIXELS = 2 ** 21;
const MOST_PICTURES = 2 ** 12;
/** More than any motion takes. */
const SPARE_TEXELS = 2 ** 18;

/** The motions of a scene's scenery, for one table of pictures. */
export class MotionTable {
  readonly texels = new TexelTable();
  readonly pictureIds: number[] = [];
  readonly byAddress = new Map<number, Motion>();
  private readonly knownIds = new Set<number>();
  private readonly byLayer = new Map<Value.LayerTable, Map<string, Motion | undefined>>();
  private storedTracks = new WeakMap<Track, StoredTrack | undefined>();

  constructor(readonly pictures: PictureTable) {}

  /** A copy for another table of pictures. Motions keep their addresses, but those that nothing shows are let go. */
  renewed(pictures: PictureTable): MotionTable {
    const copy = new MotionTable(pictures);
    copy.storedTracks = this.storedTracks;
    copy.texels.floats = this.texels.floats.slice();
    copy.texels.count = this.texels.count;
    for (const motion of this.byAddress.values()) {
      if (motion.users > 0) {
        copy.motionsOf(motion.layer).set(copy.keyOf(motion.layer, motion.choice, motion.tracks), motion);
        copy.takeUp(motion);
      }
    }
    return copy;
  }

  /** For a layer that has just been sampled. Undefined if it cannot be stored. */
  find(layer: Value.LayerTable, choice: LayerChoice, tracks: readonly Track[]): Motion | undefined {
    const motions = this.motionsOf(layer);
    const key = this.keyOf(layer, choice, tracks);
    if (!motions.has(key) && this.texels.count < MOST_TEXELS - SPARE_TEXELS) {
      motions.set(key, this.add(layer, choice, tracks));
    }
    return motions.get(key);
  }

  private motionsOf(layer: Value.LayerTable): Map<string, Motion | undefined> {
    const motions = this.byLayer.get(layer) ?? new Map();
    this.byLayer.set(layer, motions);
    return motions;
  }

  /** One recoloured picture stands for the recolouring. */
  private keyOf({ frames }: Value.LayerTable, choice: LayerChoice, tracks: readonly Track[]): string {
    const recolored = choice.recoloring?.variantOf(frames[0].pictureOf(0));
    return `${tracks.length} ${choice.frame} ${choice.cell} ${recolored && this.pictures.idOf(recolored)}`;
  }

  private add(layer: Value.LayerTable, choice: LayerChoice, tracks: readonly Track[]): Motion | undefined {
    const { texels } = this;
    const { values } = layer;
    const stored = tracks.flatMap((track) => this.store(track) ?? []);
    const [frames, cells] = [Value.FRAME, Value.CELL].map(
      (place) => stored[tracks.findIndex(({ target }) => target === place)]?.shown ?? [values[place]],
    );
    if (stored.length < tracks.length || frames.length * cells.length > MOST_PICTURES) {
      return undefined;
    }
    const shown = frames.flatMap((sampled) => {
      const index = chosenFrame(layer, sampled, choice);
      return cells.map((cell) => {
        const frame = layer.frames[index];
        const picture = frame.pictureOf(chosenCell(layer, index, cell, choice));
        return { frame, picture: choice.recoloring?.variantOf(picture) ?? picture };
      });
    });
    const pictures = shown.map(({ picture }) => picture);
    const pixels = [...new Set(pictures)].reduce((sum, { width, height }) => sum + width * height, 0);
    if (pixels > MOST_PIXELS || pictures.some(({ blend }) => blend !== pictures[0].blend)) {
      return undefined;
    }

    const moves = tracks.length > 0;
    const firstPicture = texels.count + MOTION_TRACKS + tracks.length;
    const kind = !moves || layer.isFixed ? 0 : layer.orients ? 2 : 1;
    const address = texels.add(tracks.length, firstPicture, cells.length, kind);
    const pair = (place: number): [number, number] => [values[place], values[place + 1]];
    texels.add(...pair(Value.PATH_X), values[Value.PATH_ANGLE], values[Value.ROTATION]);
    texels.add(...pair(Value.SCALE_X), ...pair(Value.ORIGIN_X));
    texels.add(...pair(Value.SCALE_CENTER_X), ...pair(Value.ROTATION_CENTER_X));
    texels.add(values[Value.OPACITY]);
    for (const [index, { target }] of tracks.entries()) {
      texels.add(CHANNEL_OF[target], stored[index].address, stored[index].count);
    }
    for (const { frame } of shown) {
      texels.add(0, moves ? frame.x : 0, moves ? frame.y : 0, Number(frame.ignoresFade));
    }
    return this.takeUp({ layer, choice, tracks, address, firstPicture, pictures, users: 0 });
  }

  /** Writes the ids of a motion's pictures. */
  private takeUp(motion: Motion): Motion {
    this.byAddress.set(motion.address, motion);
    for (const [index, picture] of motion.pictures.entries()) {
      const id = this.pictures.idOf(picture);
      this.texels.floats[4 * (motion.firstPicture + index)] = id;
      if (!this.knownIds.has(id)) {
        this.knownIds.add(id);
        this.pictureIds.push(id);
      }
    }
    return motion;
  }

  private store(track: Track): StoredTrack | undefined {
    const { texels, storedTracks } = this;
    if (!storedTracks.has(track)) {
      const pieces = piecesOf(track) ?? [];
      const picksPictures = track.target >= Value.FRAME;
      const shown = picksPictures ? [...new Set(pieces.map(({ from }) => from[0]))] : [];
      const indices = new Map(shown.map((value, index) => [value, index]));
      const stored = { address: texels.count, count: pieces.length, shown };
      storedTracks.set(track, pieces.length > 0 ? stored : undefined);
      for (const { start, end, from, to } of pieces) {
        texels.add(start, indices.get(from[0]) ?? from[0], from[1], from[2]);
        texels.add(end, ...to.map((value, axis) => value - from[axis]));
      }
    }
    return storedTracks.get(track);
  }
}
