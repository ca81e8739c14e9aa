import { batch, computed, signal } from "@preact/signals";
import type { RigData } from "celwork/rig";
import type { ViewRigOptions } from "celwork/web";
import { Clock } from "../state/clock.js";
import type { BakeDocument } from "./bake-document.js";
import { computedJson, type FittedRig } from "./fitted-rig.js";
import { hiddenMeshes } from "./meshes.js";
import { propsIn } from "./sockets.js";

/** How an open model is being looked at. None of it is saved. */
export class RigSession {
  readonly document: BakeDocument;
  private readonly wantedClip = signal<string | undefined>(undefined);
  /** Undefined for the rest pose, which also stands in while the chosen clip is gone. */
  readonly clip = computed(() => this.rig.clips.find(({ name }) => name === this.wantedClip.value)?.name);
  readonly clock = new Clock(
    computed(() => (this.clip.value === undefined ? 0 : this.rig.clip(this.clip.value).duration)),
  );
  private readonly picked = signal<{ readonly of?: RigData["bones"]; readonly bone?: number }>({});
  /** The selected bone's index. */
  readonly bone = computed(() =>
    this.picked.value.of === this.rig.bones ? this.picked.value.bone : undefined,
  );
  /** The index of the clip file whose bone map is open. */
  readonly mapped = signal<number | undefined>(undefined);
  readonly showsBones = signal(false);
  readonly showsSockets = signal(true);
  readonly showsGrid = signal(true);
  /** Indices into the rig's `meshes`. */
  readonly hidden = computedJson(() => hiddenMeshes(this.fitted.bare.value, this.fitted.settings.value));
  private readonly worn = computedJson(() => {
    const settings = this.fitted.settings.value;
    return { props: propsIn(settings), inPlace: settings.inPlace };
  });

  /** What is drawn of the model. */
  readonly viewOptions = computed((): ViewRigOptions => {
    const { props, inPlace } = this.worn.value;
    return { attach: this.fitted.propsOf(props), hideMeshes: this.hidden.value, inPlace };
  });

  constructor(readonly fitted: FittedRig) {
    this.document = fitted.document;
    const { clips, meshes } = this.rig;
    this.showsBones.value = meshes.length === 0;
    this.wantedClip.value = (clips.find(({ name }) => /^idle$/i.test(name)) ?? clips.at(0))?.name;
  }

  get rig(): RigData {
    return this.fitted.rig.value;
  }

  show(clip: string | undefined): void {
    batch(() => {
      this.wantedClip.value = clip;
      this.clock.seek(0);
    });
    if (clip === undefined) {
      this.clock.pause();
    }
  }

  select(bone: number | undefined): void {
    this.picked.value = { of: this.rig.bones, bone };
  }

  /** Those of the sidecar, and those of the settings. */
  socketNames(): string[] {
    return [...new Set([...this.fitted.bare.value.sockets, ...this.fitted.socketNames.value])];
  }

  setInPlace(isOn: boolean): void {
    this.document.edit("change in place", (settings) => ({ ...settings, inPlace: isOn || undefined }));
  }
}
