import { Recoloring } from "../draw/recoloring.js";
import { edits, type Versions } from "../model/playable-data.js";
import type { ReadyAnimation } from "../model/ready-animation.js";

/** Some data that sprites show, and the version of it that they have taken up. */
interface Use {
  readonly document: Versions;
  resolved: ReadyAnimation;
  users: number;
}

/** Letting go of old pictures has every sprite evaluated again, so it waits this many updates after the last time. */
const UPDATES_BETWEEN_RENEWALS = 256;
/** After this many new palettes and flashes, many of the recoloured pictures are likely to be out of use. */
const RECOLORINGS_BETWEEN_RENEWALS = 32;

/** The data that the sprites of a scene show. It tells when that was edited, and when pictures have gone out of use. */
export class DataInUse {
  private readonly uses: Use[] = [];
  private readonly byDocument = new Map<Versions, Use>();
  private editsSeen = edits.count;
  private hasOldPictures = false;
  private recoloringsSeen = Recoloring.made;
  private updatesSinceRenewal = UPDATES_BETWEEN_RENEWALS;

  /** Notes that one more sprite, or one fewer, shows some data. */
  countUser(document: Versions, change: 1 | -1): void {
    let use = this.byDocument.get(document);
    if (use === undefined) {
      use = { document, resolved: document.resolved, users: 0 };
      this.byDocument.set(document, use);
      this.uses.push(use);
    }
    use.users += change;
  }

  /** Whether any has been edited since this was last asked. */
  takeEdits(): boolean {
    if (this.editsSeen === edits.count) {
      return false;
    }
    this.editsSeen = edits.count;
    let isEdited = false;
    for (const use of this.uses) {
      isEdited ||= use.resolved !== use.document.resolved;
      use.resolved = use.document.resolved;
    }
    this.hasOldPictures ||= isEdited;
    return isEdited;
  }

  /** Call it once in each update. It drops data that no sprite shows, and returns whether to let go of old pictures now. */
  sweep(): boolean {
    const { uses } = this;
    for (let index = uses.length - 1; index >= 0; index--) {
      const use = uses[index];
      if (use.users === 0) {
        uses[index] = uses[uses.length - 1];
        uses.pop();
        this.byDocument.delete(use.document);
        this.hasOldPictures = true;
      }
    }
    this.updatesSinceRenewal = Math.min(this.updatesSinceRenewal + 1, UPDATES_BETWEEN_RENEWALS);
    this.hasOldPictures ||= Recoloring.made - this.recoloringsSeen > RECOLORINGS_BETWEEN_RENEWALS;
    const renews = this.hasOldPictures && this.updatesSinceRenewal === UPDATES_BETWEEN_RENEWALS;
    if (renews) {
      this.hasOldPictures = false;
      this.updatesSinceRenewal = 0;
      this.recoloringsSeen = Recoloring.made;
    }
    return renews;
  }
}
