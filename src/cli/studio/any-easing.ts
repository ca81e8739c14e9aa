import { type Easing, linear } from "../../time/easing.js";

/** Add-ins run only in the page, so the server takes any easing's name on trust. It never plays the data. */
export class AnyEasing extends Map<string, Easing> {
  override get(): Easing {
    return linear;
  }
}
