import type { FrameSpec } from "celwork";
import type { ConstraintSpec } from "celwork/skeleton";
import { counted } from "../inspector/form.js";
import { readPictures } from "../opening/loose-pictures.js";
import type { Editor } from "../state/editor.js";
import { nameIn } from "../state/origin.js";
import type { Part } from "../state/selection.js";
import type { StudioState } from "../state/studio-state.js";
import { PictureDialog } from "../timeline/picture-dialog.js";
import { chooseFiles } from "../ui/choose-files.js";
import { choose } from "../ui/questions.js";
import type { Point } from "../viewport/camera.js";
import { times } from "../viewport/geometry.js";
import { type Art, addPictures, freeAttachmentName, givePicture } from "./add-pictures.js";
import { bonesForSlots } from "./auto-bind.js";
import { bindSlots, rehangBone } from "./in-place.js";
import { addIk, addPathConstraint, addPhysics, addTransform } from "./new-constraints.js";
import {
  ancestorsOf,
  DEFAULT_SKIN,
  kindOf,
  nameOf,
  namesOfKind,
  quoted,
  skeletonOf,
  slotsIn,
  wholeSlots,
  wornSkins,
} from "./parts.js";
import { duplicate, rename, reorder } from "./rearrange.js";
import { Removal } from "./removal.js";
import { SetupState, type SkeletonEdit } from "./setup-state.js";

const CONSTRAINT_MAKERS = {
  ik: addIk,
  physics: addPhysics,
  transform: addTransform,
  path: addPathConstraint,
};

/** What the user can do to the selected parts of a skeleton. Each is one undo step, and says why if it fails. */
export class SetupCommands {
  readonly state: SetupState;

  constructor(
    private readonly studio: StudioState,
    readonly editor: Editor,
  ) {
    this.state = SetupState.of(editor);
  }

  /** The selected parts of the skeleton. */
  get parts(): Part[] {
    return this.editor.parts.value.filter((part) => kindOf(part) !== undefined);
  }

  run(label: string, edit: SkeletonEdit): boolean {
    return this.state.attempt(this.studio, label, edit);
  }

  addConstraint(type: ConstraintSpec["type"]): void {
    const label = `add ${type === "ik" ? "IK" : type === "physics" ? type : `a ${type} constraint`}`;
    if (this.run(label, (data) => CONSTRAINT_MAKERS[type](data, this.parts))) {
      this.editor.tool.value = "select";
    }
  }

  /** A bad name throws. */
  rename(part: Part, name: string | undefined): void {
    const { editor } = this;
    const worn = editor.skins.peek();
    this.state.edit(`rename ${kindOf(part)}`, (data) => [rename(data, part, name)]);
    if (kindOf(part) === "skin" && name !== undefined && worn?.includes(nameOf(part))) {
      // The old name stays too, for an undo.
      editor.skins.value = worn.flatMap((each) => (each === part.skin ? [each, name] : each));
    }
  }

  duplicate(): void {
    if (this.parts.length > 0) {
      this.run("duplicate", (data) => duplicate(data, wholeSlots(data, this.parts)));
    }
  }

  /** It asks first if anything else would go too. */
  remove(): Promise<void> {
    return this.studio.attempt(async () => {
      const { data } = this.editor;
      const parts = wholeSlots(data, this.parts);
      if (parts.length === 0) {
        return;
      }
      const removal = new Removal(data, parts);
      const what =
        parts.length > 1
          ? counted(parts.length, "part")
          : `the ${kindOf(parts[0])} ${quoted(nameOf(parts[0]))}`;
      const keep = `Keep what ${parts.length > 1 ? "they carry" : "it carries"}`;
      const answers = [...(removal.canKeepCarried ? [keep] : []), "Remove", "Cancel"];
      const loss = removal.describe();
      const answer =
        loss === undefined ? "Remove" : await choose(this.studio, `Remove ${what}?`, loss, answers);
      if (answer === "Remove" || answer === keep) {
        this.run(`remove ${what}`, (edited) => new Removal(edited, parts, answer === keep).apply());
      }
    });
  }

  /** Makes a bone the parent of some bones, and the bone of some slots. */
  hang(parts: readonly Part[], parent: string): void {
    const bones = namesOfKind(parts, "bone");
    this.run(`move to ${quoted(parent)}`, (data) => {
      const all = skeletonOf(data).get("bones");
      for (const bone of bones.filter(
        (name) => !ancestorsOf(all, name).some((above) => bones.includes(above)),
      )) {
        rehangBone(data, bone, { parent });
      }
      bindSlots(data, slotsIn(parts), parent);
    });
  }

  /** Moves the selected slots past the next one in the draw order, or past all. `way` is 1 for forward and -1 for back. */
  restack(way: number, isAllTheWay: boolean): void {
    const names = slotsIn(this.parts);
    if (names.length > 0) {
      this.run("change the draw order", (data) => {
        const { slots } = skeletonOf(data);
        const places = names.map((name) => slots.get(name).index);
        const next = way > 0 ? Math.max(...places) + 2 : Math.max(Math.min(...places) - 1, 0);
        reorder(slots, names, isAllTheWay ? (way > 0 ? slots.count : 0) : next);
      });
    }
  }

  pickBone(prompt: string, take: (bone: string) => void): void {
    this.editor.tool.value = "select";
    this.state.request.value = { prompt, take };
  }

  pickParent(): void {
    const parts = this.parts.filter(({ bone, slot }) => (bone ?? slot) !== undefined);
    if (parts.length === 0) {
      this.studio.notices.tell("Select a picture or a bone first.");
    } else {
      const what = parts.length > 1 ? "them" : quoted(parts[0].slot ?? nameOf(parts[0]));
      this.pickBone(`Click the bone that is to carry ${what}`, (bone) => this.hang(parts, bone));
    }
  }

  /** Binds the selected slots, or else all loose ones, to the bones that lie on them. */
  bindAll(): void {
    const found = bonesForSlots(this.editor, slotsIn(this.parts));
    const bind: SkeletonEdit = (data) => {
      for (const [slot, bone] of found) bindSlots(data, [slot], bone);
    };
    if (found.size === 0) {
      this.studio.notices.tell("No picture is left that has a bone on it. Draw bones over them with B.");
    } else if (this.run("bind pictures", bind)) {
      this.studio.notices.tell(`Bound ${counted(found.size, "picture")} to bones`);
    }
  }

  wear(skin: string, isWorn = true): void {
    const others = wornSkins(this.editor).filter((name) => name !== skin);
    if (skin !== DEFAULT_SKIN) {
      this.editor.skins.value = isWorn ? [...others, skin] : others;
    }
  }

  /** Adds image or Photoshop files, around a point of clip space. Default: the middle of the view. */
  async addFiles(files: readonly File[], into: Part, at?: Point): Promise<void> {
    const { camera } = this.state;
    const { pictures, warnings } = await readPictures(files);
    const middle = at ?? camera?.toClip(times(camera.size.peek(), 0.5)) ?? [0, 0];
    const { skin = DEFAULT_SKIN } = into;
    // A whole outfit lies where it should, so the skin stays selected, and no drag moves it by mistake.
    const isOutfit = skin !== DEFAULT_SKIN && into.slot === undefined && pictures.length > 1;
    const add: SkeletonEdit = (data) => {
      const added = addPictures(data, pictures, into, middle);
      return isOutfit ? [{ skin }] : added;
    };
    if (this.run("add pictures", add)) {
      this.wear(skin);
      this.studio.notices.warn(warnings);
    }
  }

  choosePictures(into: Part = {}): Promise<void> {
    return this.studio.attempt(async () => {
      const files = await chooseFiles({ multiple: true, accept: "image/*,.psd,.psb" });
      return files.length > 0 && this.addFiles(files, into);
    });
  }

  /** Asks for one of the file's pictures, or a new one. */
  async chooseArt(title: string, use: (art: Art) => void): Promise<void> {
    const frame = await this.studio.ask<FrameSpec>((close) => (
      <PictureDialog title={title} editor={this.editor} onClose={close} />
    ));
    if (frame !== undefined) {
      use({ image: frame.image, sprite: frame.sprite });
    }
  }

  /** In the default skin it is a further attachment. In any other, it takes the place of what the slot shows. */
  givePicture(slot: string, skin: string): Promise<void> {
    const title = `A picture for ${quoted(slot)}${skin === DEFAULT_SKIN ? "" : ` in ${quoted(skin)}`}`;
    return this.chooseArt(title, (art) => {
      this.run("add picture", (data) => {
        const shown = skin !== DEFAULT_SKIN && skeletonOf(data).slots.get(slot).get("attachment");
        const attachment = shown || freeAttachmentName(data, slot, nameIn(art.image ?? art.sprite ?? slot));
        return [givePicture(data, { skin, slot, attachment }, art)];
      });
      this.wear(skin);
    });
  }
}
