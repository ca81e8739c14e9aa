// Plays a file in the DragonBones runtime and in Celwork, and measures how far apart the two are.

import { Player } from "celwork";
import { HeadlessFactory } from "../../bench/dragonbones-peer.js";

const IDENTITY = { a: 1, b: 0, c: 0, d: 1, tx: 0, ty: 0 };
const move = ({ a, b, c, d, tx, ty }, [x, y]) => [a * x + c * y + tx, b * x + d * y + ty];
const pairs = (list) => Array.from({ length: list.length / 2 }, (_, at) => [list[2 * at], list[2 * at + 1]]);

/** What `player.showing.slots` should be, with each slot's colour. */
export function slotsOf(armature, prefix = "", outer = (point) => point) {
  return armature.getSlots().flatMap((slot) => {
    const { _textureData: texture, _geometryData: geometry } = slot;
    const place = (point) => outer(move(geometry?.weight ? IDENTITY : slot.globalTransformMatrix, point));
    const name = prefix + slot.name;
    if (slot.childArmature) return slotsOf(slot.childArmature, `${name}/`, place);
    if (!slot.display || !texture) return [];
    if (geometry) return [{ name, vertices: pairs(slot.meshDisplay.vertices).flatMap(place) }];
    const { region, rotated, parent } = texture;
    const upright = rotated ? { width: region.height, height: region.width } : region;
    const { x, y, width, height } = texture.frame ?? { ...upright, x: 0, y: 0 };
    const corners = pairs([x, y, x + width, y, x + width, y + height, x, y + height]);
    const vertices = corners.flatMap(([u, v]) =>
      place([u * parent.scale - slot._pivotX, v * parent.scale - slot._pivotY]),
    );
    return [{ name, vertices }];
  });
}

/** The runtime skips bones that have not moved, so an IK of partial weight would turn them further at each update. */
function invalidate(armature) {
  armature.invalidUpdate();
  for (const { childArmature } of armature.getSlots()) if (childArmature) invalidate(childArmature);
}

/** The runtime adds up the deforms of all meshes that have one name, more at each update. */
function withOwnMeshNames(skeleton) {
  const copy = JSON.parse(JSON.stringify(skeleton));
  for (const { skin = [], animation = [] } of copy.armature) {
    for (const { name, display = [] } of skin.flatMap(({ slot }) => slot)) {
      for (const mesh of display.filter((each) => each?.type === "mesh")) {
        Object.assign(mesh, { path: mesh.path ?? mesh.name, name: `${name} ${mesh.name}` });
      }
    }
    for (const timeline of animation.flatMap(({ ffd = [] }) => ffd))
      timeline.name = `${timeline.slot} ${timeline.name}`;
  }
  return copy;
}

/** Seconds past a frame's start, so that rounding cannot put the two on different sides of it. */
const PAST = 2e-6;

/**
 * Yields the runtime's armature on each frame of an animation and between them, through a few passes, with the time in ms.
 * It crosses into a frame by a tiny step, since a nested armature that starts there is given all of that step.
 */
export function* playReference(factory, name, clip, skin = "") {
  const armature = factory.buildArmature(name, "data", skin);
  // Nested armatures would fade from their default animations.
  for (const data of Object.values(factory.getDragonBonesData("data").armatures)) {
    for (const animation of Object.values(data.animations)) animation.fadeInTime = 0;
  }
  const { animationData } = armature.animation.play(clip);
  const { frameCount, playTimes, scale, parent } = animationData;
  const frames = Math.max(frameCount * Math.min(playTimes || 2, 2), 4) + (playTimes === 1 ? 3 : 0);
  let now = 0;
  for (let frame = 0; frame < frames; frame++) {
    const start = (frame * scale) / parent.frameRate;
    const length = scale / parent.frameRate;
    for (const time of [start - PAST, start + PAST, start + 0.37 * length, start + 0.81 * length]) {
      if (time < 0) continue;
      for (const step of [time - now, 0]) {
        invalidate(armature);
        armature.advanceTime(step);
      }
      now = time;
      if (time > start) yield { armature, time: time * 1000 };
    }
  }
}

/** The greatest distance in pixels at the ends of bones and at vertices, and where it is. Any other difference throws. */
export function compare(data, { skeleton, atlases }, name, skin = undefined) {
  const factory = new HeadlessFactory(withOwnMeshNames(skeleton), atlases);
  const worst = { distance: 0, where: "", samples: 0 };
  for (const clip of factory.getArmatureData(name).animationNames) {
    const player = new Player(data);
    if (skin) player.skin = skin;
    player.play(clip);
    player.update(0);
    for (const { armature, time } of playReference(factory, name, clip, skin)) {
      player.update(time);
      const { bones, slots: shown, clip: playing } = player.showing;
      const measure = (what, ours, theirs) => {
        const distance = Math.max(...theirs.map((value, at) => Math.abs(value - ours[at])));
        if (!(distance <= worst.distance))
          Object.assign(worst, { distance, where: `${clip} at ${time}: ${what}` });
      };
      for (const bone of armature.getBones()) {
        const [a, b, c, d, tx, ty] = bones.find((each) => each.name === bone.name).matrix;
        const ends = (matrix) => pairs([0, 0, 100, 0, 0, 100]).flatMap((point) => move(matrix, point));
        measure(`bone ${bone.name}`, ends({ a, b, c, d, tx, ty }), ends(bone.globalTransformMatrix));
      }
      // The runtime's nested armatures go on past the end of a clip. Ours stop with it, or start again with the next.
      const counts = ({ name }) => !name.includes("/") || (player.state !== "finished" && playing === clip);
      const [slots, expected] = [shown.filter(counts), slotsOf(armature).filter(counts)];
      const [ours, theirs] = [slots, expected].map((list) =>
        list.map((slot) => `${slot.name}:${slot.vertices.length}`).join(),
      );
      if (ours !== theirs) throw new Error(`${name}, ${clip} at ${time} shows\n${ours} and not\n${theirs}`);
      for (const [index, slot] of expected.entries())
        measure(`slot ${slot.name}`, slots[index].vertices, slot.vertices);
      worst.samples++;
    }
  }
  return worst;
}
