// A crowd of skeletons, in Celwork and in DragonBones's runtime for PixiJS.
import { load, WebGLRenderer } from "celwork/web";
import { Container, WebGLRenderer as PixiRenderer, Texture } from "pixi.js";
import type { PixiArmatureDisplay } from "pixi-dragonbones-runtime";
import { BACKGROUND, HEIGHT, WIDTH } from "../../scenes.js";
import { ARMATURE, celworkCrowd, dragonBonesCrowd, SCALE, scatterMembers } from "../../skeleton-crowds.js";
import type { Enter } from "./scene.js";

/** The few whose pictures are compared have their full size, since the two shrink pictures differently. */
export const scaleFor = (count: number): number => (count > 10 ? SCALE : 1);

export const celworkSkeletons: Enter = async (seeds) => {
  const { stage, step } = celworkCrowd(await load("body_ske.json"), scatterMembers(seeds.length), {
    scale: scaleFor(seeds.length),
  });
  const canvas = document.createElement("canvas");
  const renderer = new WebGLRenderer(canvas);
  let frame = 0;
  return {
    canvas,
    frame() {
      step(frame++);
      stage.draw(renderer);
    },
  };
};

export const dragonBonesSkeletons: Enter = async (seeds) => {
  const { PixiFactory } = await import("pixi-dragonbones-runtime");
  const renderer = new PixiRenderer();
  await renderer.init({ width: WIDTH, height: HEIGHT, background: BACKGROUND, antialias: false });
  const [skeleton, atlas, image] = await Promise.all(
    ["ske.json", "tex.json", "tex.png"].map((name) => fetch(`body_${name}`)),
  );
  // Celwork makes mipmaps for a picture that is shown so small.
  const texture = Texture.from({
    resource: await createImageBitmap(await image.blob()),
    autoGenerateMipmaps: true,
  });
  const factory = PixiFactory.newInstance(false);
  factory.parseDragonBonesData(await skeleton.json(), "data");
  factory.parseTextureAtlasData(await atlas.json(), texture, "data");

  const stage = new Container({ eventMode: "none", interactiveChildren: false });
  const members = scatterMembers(seeds.length);
  const armatures = members.map(({ x, y }) => {
    const display = stage.addChild(factory.buildArmatureDisplay(ARMATURE, "data") as PixiArmatureDisplay);
    display.updateTransform({ x, y, scaleX: scaleFor(seeds.length), scaleY: scaleFor(seeds.length) });
    return display.armature;
  });
  const step = dragonBonesCrowd(armatures, members, {}, (seconds) => PixiFactory.advanceTime(seconds));
  let frame = 0;
  return {
    canvas: renderer.canvas,
    frame() {
      step(frame++);
      renderer.render(stage);
    },
  };
};
