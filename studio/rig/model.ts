import { BakeDocument } from "./bake-document.js";
import { BakeForm } from "./bake-form.js";
import { FittedRig } from "./fitted-rig.js";
import { RigSession } from "./rig-session.js";

/** A 3D model that is open. Its own file is never changed: all that the user sets up is in its bake settings. */
export class Model extends BakeDocument {
  readonly fitted = new FittedRig(this);
  readonly session = new RigSession(this.fitted);
  readonly form = new BakeForm(this.session);

  get warnings(): readonly string[] {
    return this.fitted.clipped.value.warnings;
  }
}
