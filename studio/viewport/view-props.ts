import type { Editor } from "../state/editor.js";
import type { Camera } from "./camera.js";
import type { Handling } from "./handling.js";
import type { ViewportPicture } from "./picture.js";
import type { ViewSettings } from "./view-settings.js";

/** What all that lies over the viewport's picture is given. */
export interface ViewProps {
  readonly editor: Editor;
  readonly camera: Camera;
  readonly picture: ViewportPicture;
  readonly settings: ViewSettings;
  readonly handling: Handling;
}
