import type { AnimationData, Player } from "celwork";
import { bake, load, loadRig } from "celwork/web";
import { Editor } from "../state/editor.js";
import type { Studio } from "../state/studio.js";
import { chooseFiles } from "../ui/choose-files.js";
import { effectsBoard } from "./effects-board.js";

export interface Example {
  readonly title: string;
  readonly description: string;
  /** What its card plays. */
  preview(): Promise<AnimationData>;
  start?(player: Player): void;
  /** Gives whether it was opened. */
  open(studio: Studio): Promise<boolean>;
}

/** The build copies these files to the same paths. */
const urlOf = (path: string): URL => new URL(`examples/${path}`, document.baseURI);

function stored(path: string): Pick<Example, "preview" | "open"> {
  return {
    preview: () => load(urlOf(path)),
    open: (studio) => studio.files.open(urlOf(path), { name: path.replace(/.*\//, "") }),
  };
}

/** The first image of a file, as a board. */
function boardOf(data: AnimationData): AnimationData {
  return effectsBoard(data.images.get(data.images.names[0]));
}

export const EXAMPLES: readonly Example[] = [
  {
    title: "Effects",
    description: "Six channels and five draw modes.",
    ...stored("effects/effects.cel.json"),
  },
  {
    title: "Effects on your image",
    description: "See any picture in each mode and channel.",
    preview: async () => boardOf(await load(urlOf("effects/images/balloon.png"))),
    async open(studio) {
      const [file] = await chooseFiles({ accept: "image/*" });
      return (
        file !== undefined &&
        studio.files.show(new Editor(boardOf(await load(file)), { name: "effects-board.cel.json" }))
      );
    },
  },
  {
    title: "Cards",
    description: "Layered clips that flip, lift and shine.",
    ...stored("cards/cards.cel.json"),
    start(player) {
      const round = (): void => {
        player.play("flip");
        player.queue("win");
        player.queue("unflip");
      };
      player.on("end", ({ clip }) => clip === "unflip" && round());
      round();
    },
  },
  {
    title: "Girl",
    description: "Four headings, and a socket in her hand.",
    ...stored("yard/girl.cel.json"),
  },
  { title: "Puppy", description: "A sprite sheet, cut into cells.", ...stored("yard/puppy.cel.json") },
  { title: "Fox", description: "A 2D skeleton, with meshes and IK.", ...stored("fox/fox.cel.json") },
  {
    title: "Knight",
    description: "A 3D rig to orbit, and to bake into sprites.",
    ...stored("knight/knight.glb"),
    async preview() {
      const options = { clips: ["walk"], directions: 1, heading: 50, size: [160, 160], outline: 1 } as const;
      return load((await bake(await loadRig(urlOf("knight/knight.glb")), "knight.cel.json", options)).files);
    },
  },
];
