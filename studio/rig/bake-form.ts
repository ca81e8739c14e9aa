import { type BakeOptions, type BakeResult, bake } from "celwork/web";
import { type AtlasFormat, plainStem } from "../export/formats.js";
import type { JobControls } from "../export/job.js";
import type { PageOptions } from "../export/page-fields.js";
import { Settings } from "../export/settings.js";
import { layerOptionsOf } from "./bake-layers.js";
import type { RigSession } from "./rig-session.js";

interface Output {
  readonly stem?: string;
  /** Undefined to open the result in the editor. */
  readonly atlas?: AtlasFormat;
  readonly clips?: readonly string[];
  readonly normals?: boolean;
  /** The keys of the meshes and props that are baked as equipment. */
  readonly layers?: readonly string[];
  /** Whether a clip loops, where the user overrules the baker's guess. */
  readonly loops: ReadonlyMap<string, boolean>;
}

/** More would be slow to preview, and too small to judge. */
export const MOST_PREVIEWED = 16;

/** What is chosen in the bake dialog. */
export class BakeForm {
  /** All that shows in a frame. */
  readonly picture = new Settings<BakeOptions>({});
  readonly pages = new Settings<PageOptions>({});
  readonly output = new Settings<Output>({ loops: new Map() });

  constructor(
    readonly session: RigSession,
    private readonly modelStem: string,
  ) {}

  /** Each atlas format has its own, since pages are named after it. */
  get usualStem(): string {
    const { atlas } = this.output.all.value;
    return atlas === undefined ? this.modelStem : `${this.modelStem}-${atlas.suffix}`;
  }

  get name(): string {
    const { stem = this.usualStem, atlas } = this.output.all.value;
    return plainStem(stem) + (atlas?.ending ?? ".cel.json");
  }

  get clips(): readonly string[] {
    return this.output.all.value.clips ?? this.session.rig.clips.map(({ name }) => name);
  }

  setLoops(clip: string, loops: boolean | undefined): void {
    const others = [...this.output.all.peek().loops].filter(([name]) => name !== clip);
    this.output.set({ loops: new Map(loops === undefined ? others : [...others, [clip, loops]]) });
  }

  bake(controls: JobControls): Promise<BakeResult> {
    const { atlas, clips, normals } = this.output.all.peek();
    const sockets = this.session.socketNames();
    // The editor has no use for normal maps, and would not save them.
    const files = { ...this.pages.all.peek(), format: atlas?.format, normals: atlas && normals };
    return bake(this.session.rig, this.name, { ...this.shared(), ...files, clips, sockets, ...controls });
  }

  /** A true bake of one clip, so that the preview cannot differ from the result in anything but its framing. */
  sample(clip: string | undefined, signal: AbortSignal): Promise<BakeResult> {
    const options = this.shared();
    const directions = options.directions && Math.min(options.directions, MOST_PREVIEWED);
    const clips = clip === undefined ? undefined : [clip];
    return bake(this.session.rig, "preview.cel.json", { ...options, directions, clips, signal });
  }

  private shared(): BakeOptions {
    const loops = [...this.output.all.peek().loops];
    const those = (verdict: boolean): string[] =>
      loops.flatMap(([clip, does]) => (does === verdict ? [clip] : []));
    return {
      ...this.picture.all.peek(),
      ...this.session.dressing.peek(),
      ...layerOptionsOf(this.session, this.output.all.peek().layers),
      loop: those(true),
      once: those(false),
    };
  }
}
