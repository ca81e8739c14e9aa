import { Addins } from "celwork/addin";
import type { Studio } from "../state/studio.js";
export class StudioAddins {
  readonly set = new Addins({ environment: "studio" });
  constructor(readonly studio: Studio) {}
  async start(): Promise<void> {}
}
