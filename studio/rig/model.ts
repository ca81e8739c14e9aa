import type { RigData } from "celwork/rig";
import { loadRig } from "celwork/web";
import { type Origin, stemOf } from "../state/origin.js";
import { BakeForm } from "./bake-form.js";
import { RigSession } from "./rig-session.js";

export const MODEL = /\.(glb|gltf|vrm|fbx|bvh)$/i;

/** A 3D model that is open. Its file is never changed: what the user sets up is kept apart, as a draft. */
export class Model {
  readonly session: RigSession;
  readonly form: BakeForm;

  constructor(
    readonly rig: RigData,
    readonly origin: Origin,
  ) {
    this.session = new RigSession(rig);
    this.form = new BakeForm(this.session, stemOf(origin.name));
  }
}

/** `loadRig`, for models that are packed with Draco too. Its decoder is fetched only for those. */
export const loadModel: typeof loadRig = (source, options) =>
  loadRig(source, { ...options, createDracoDecoder });

async function createDracoDecoder(): Promise<object> {
  const [{ default: create }, { default: url }] = await Promise.all([
    import("draco3dgltf/draco_decoder_gltf_nodejs.js"),
    import("draco3dgltf/draco_decoder_gltf.wasm?url"),
  ]);
  return create({ locateFile: () => url });
}
