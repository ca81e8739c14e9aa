import type { Clip, EventSpec, FrameSpec, LayerSpec } from "celwork";
import { clamp } from "../state/clamp.js";
import { addEvent, changeEvent, eventsOf, latestTimeOf } from "../state/events.js";
import { freeName, namesOf } from "../state/free-name.js";
import { type Part, selectionOf } from "../state/selection.js";
import { snapTime, stepTime } from "./format-time.js";
import { moveSteps, retimeChannel, USUAL_FRAME_TIME } from "./layer-edits.js";
import { reparenting } from "./parenting.js";
import { insertFrames, insertLayers, mustEnd } from "./part-edits.js";
import { type FrameRun, selectedFrames, selectedLayerIndices, selectedSteps } from "./selected-parts.js";
import type { Sheet } from "./sheet.js";

/** What the timeline's buttons and keys do to the selection. */
export class TimelineCommands {
  constructor(private readonly sheet: Sheet) {}

  /** The kind of part that is selected. */
  get target(): "layer" | "frame" | "channel" | "event" | undefined {
    const { layer, frame, channel, event } = this.sheet.editor.selection.value;
    if (layer === undefined) {
      return event === undefined ? undefined : "event";
    }
    return channel ? "channel" : frame === undefined ? "layer" : "frame";
  }

  addLayer(picture: FrameSpec): void {
    const name = (picture.sprite ?? picture.image)?.split("/").at(-1) || "layer";
    this.addLayers("add layer", () => [{ name, frames: [picture] }]);
  }

  /** They go above the selected layers. `make` runs within the edit. */
  addLayers(label: string, make: () => readonly LayerSpec[]): void {
    const { parts, data } = this.sheet.editor;
    const selected = parts.peek().flatMap(({ layer }) => layer ?? []);
    const bones = Array.from(data.skeleton?.bones ?? [], ({ name }) => name);
    this.editClip(label, (clip) =>
      insertLayers(clip, make(), selected.length > 0 ? Math.max(...selected) + 1 : clip.layers.count, bones),
    );
  }

  /** The new frame takes its time and its place from the one that it follows. */
  addFrame(picture: FrameSpec): void {
    const { layer, frame } = this.sheet.editor.selection.peek();
    if (layer !== undefined) {
      const { frames } = this.sheet.track(layer).spec;
      const { duration, offset } = frames[frame ?? frames.length - 1];
      this.addFrames("add frame", () => [
        [{ ...picture, ...(duration && { duration }), ...(offset && { offset }) }],
      ]);
    }
  }

  /** Each run follows the selected frames of a layer, from the top one down. Where there is no layer, it makes one. */
  addFrames(label: string, make: () => readonly (readonly FrameSpec[])[]): void {
    const selected = selectedFrames(this.sheet);
    const top = selected.at(0)?.layer ?? this.sheet.editor.selection.peek().layer ?? -1;
    this.editClip(label, (clip) => {
      const runs = make();
      const homes = runs.map((_, run) => selected[run]?.layer ?? (selected.length > 1 ? -1 : top - run));
      const added = runs.flatMap((frames, run) =>
        homes[run] < 0 ? [] : insertFrames(clip, homes[run], frames, selected[run]?.frames.at(-1)),
      );
      const layers = runs
        .filter((_, run) => homes[run] < 0)
        .map((frames) => ({ frames: [...frames], playlist: mustEnd(clip) ? { repeat: 1 } : undefined }));
      return [...added, ...insertLayers(clip, layers.toReversed(), clip.layers.count, [])];
    });
  }

  addEvent(time: number): void {
    const event = { at: snapTime(time), name: freeName("event", namesOf(this.events)) };
    this.editEvents("add event", (clip) => addEvent(clip, event));
  }

  renameEvent(index: number, name: string): void {
    this.editEvents("rename event", (clip) => changeEvent(clip, index, { name }));
  }

  duplicate(): void {
    const { sheet, events, target } = this;
    const { event } = sheet.editor.selection.peek();
    if (event !== undefined) {
      const at = snapTime(sheet.editor.clock.time.peek());
      this.editEvents("duplicate event", (owner) => addEvent(owner, { ...events[event], at }));
    } else if (target === "frame") {
      const runs = selectedFrames(sheet).map(({ layer, frames }) =>
        frames.map((frame) => sheet.track(layer).spec.frames[frame]),
      );
      this.addFrames("duplicate frame", () => runs);
    } else if (target === "layer") {
      const layers = selectedLayerIndices(sheet).map((layer) => sheet.track(layer).spec);
      this.addLayers("duplicate layer", () => layers);
    }
  }

  remove(): void {
    const { sheet } = this;
    const { clip, layer, channel, event } = sheet.editor.selection.peek();
    if (layer === undefined) {
      if (event !== undefined) {
        this.editEvents("remove event", (owner) => changeEvent(owner, event, undefined));
      }
    } else if (channel === "playlist" && sheet.track(layer).spec.playlist === undefined) {
      sheet.studio.notices.tell(
        "A layer with several frames always has a play list. Switch it off in the inspector.",
      );
    } else if (channel !== undefined) {
      sheet.edit(`remove ${channel}`, () => {
        sheet.layer(layer).channel(channel).set(undefined);
        return { clip, layer };
      });
    } else {
      this.removeParts(selectedFrames(sheet), selectedLayerIndices(sheet));
    }
  }

  /** `way` is 1 for up and -1 for down. */
  raiseLayer(way: number): void {
    const { sheet } = this;
    const parts = sheet.editor.parts.peek();
    const layers = [...new Set(parts.flatMap(({ layer }) => layer ?? []))].sort(
      (one, other) => (other - one) * way,
    );
    if (sheet.clip.peek()?.layers[layers[0] + way] !== undefined) {
      this.editClip("move layer", (clip) => {
        for (const layer of layers) {
          clip.layers.move(layer, layer + way);
        }
        return parts.map((part) => (part.layer === undefined ? part : { ...part, layer: part.layer + way }));
      });
    }
  }

  /** Moves a frame, an event or a whole layer. `way` is 1 for later and -1 for earlier. */
  shift(way: number): void {
    const { sheet, events } = this;
    const { layer, frame, event } = sheet.editor.selection.peek();
    if (event !== undefined) {
      const at = clamp(stepTime(events[event].at, way), 0, latestTimeOf(sheet.clip.peek(), event));
      this.editEvents("move event", (owner) => changeEvent(owner, event, { at }));
    }
    if (layer === undefined) {
      return;
    }
    const { spec, delay } = sheet.track(layer);
    const steps = selectedSteps(sheet, layer);
    if (frame === undefined || spec.frames.length === 1) {
      if (way > 0 || delay > 0) {
        sheet.edit("delay layer", () =>
          sheet.layer(layer).set("delay", Math.max(stepTime(delay, way), 0) || undefined),
        );
      }
    } else if (steps.length > 0) {
      this.editClip("move frame", () =>
        moveSteps(sheet.layer(layer), spec, steps, steps[0] + way).map((moved) => ({ layer, frame: moved })),
      );
    }
  }

  /** Retimes a frame or a channel. `way` is 1 for longer and -1 for shorter. */
  stretch(way: number): void {
    const { sheet } = this;
    const { layer, frame, channel } = sheet.editor.selection.peek();
    if (layer === undefined) {
      return;
    }
    const { channels } = sheet.track(layer);
    const nudged = (time: number): number => (stepTime(time, way) > 0 ? stepTime(time, way) : time);
    const pass = channel && channels[channel]?.pass;
    if (channel && pass) {
      sheet.edit(`retime ${channel}`, () => retimeChannel(sheet.layer(layer), channel, pass, nudged(pass)));
    } else if (frame !== undefined) {
      sheet.edit("retime frame", () => {
        for (const each of sheet.editor.frames.peek()) {
          each.set("duration", nudged(each.get("duration") ?? USUAL_FRAME_TIME));
        }
      });
    }
  }

  /** Hides or shows a layer, and any `others` alike. */
  toggleHidden(index: number, others: readonly number[] = []): void {
    const { editor } = this.sheet;
    const switched = new Set(editor.switchedLayers.peek());
    const hides = !editor.isHidden(this.sheet.layer(index));
    for (const layer of [index, ...others].map((each) => this.sheet.layer(each))) {
      switched[layer.hidden === hides ? "delete" : "add"](layer);
    }
    editor.switchedLayers.value = switched;
  }

  private get events(): readonly EventSpec[] {
    return eventsOf(this.sheet.clip.peek());
  }

  /** `change` may give the index of the event to select. */
  private editEvents(label: string, change: (clip: Clip) => unknown): void {
    this.editClip(label, (clip) => {
      const event = change(clip);
      return typeof event === "number" ? [{ event }] : this.sheet.editor.parts.peek();
    });
  }

  /** `edit` gives the parts to select. */
  private editClip(label: string, edit: (clip: Clip) => readonly Part[]): void {
    const index = this.sheet.clipIndex.peek();
    if (this.sheet.clip.peek() === undefined) {
      this.sheet.studio.notices.tell("Add a clip first.");
    } else {
      this.sheet.edit(label, (data) => selectionOf(index, edit(data.clips.get(index))));
    }
  }

  /** A layer goes with its last frame, and its children stay where they are. */
  removeParts(runs: readonly FrameRun[], whole: readonly number[]): void {
    const { sheet } = this;
    const emptied = runs.filter(({ layer, frames }) => frames.length === sheet.layer(layer).frames.count);
    const indices = [...new Set([...whole, ...emptied.map(({ layer }) => layer)])];
    const layers = indices.map((layer) => sheet.layer(layer));
    const thinned = runs.filter(({ layer }) => !indices.includes(layer));
    const freed = [...(sheet.editor.clip.peek()?.layers ?? [])]
      .filter((child) => layers.some(({ name }) => name !== undefined && name === child.get("parent")))
      .map((child) => reparenting(sheet.editor, child, undefined));
    this.editClip(layers.length > 0 ? "remove layer" : "remove frame", (clip) => {
      for (const { layer, frames } of thinned) {
        for (const frame of frames.toSorted((one, other) => other - one)) {
          clip.layers.get(layer).frames.remove(frame);
        }
      }
      for (const free of freed) {
        free();
      }
      for (const layer of layers) {
        clip.layers.remove(layer);
      }
      return layers.length > 0
        ? [{ layer: Math.max(Math.min(...indices) - 1, 0) }]
        : thinned.slice(0, 1).map(({ layer, frames }) => ({ layer, frame: Math.min(...frames) }));
    });
  }
}
