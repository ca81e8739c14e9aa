import { RigPlayer } from "celwork/rig";
import { validateBytes } from "gltf-validator";
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { expect } from "vitest";

export async function validationErrors(bytes) {
  const { issues } = await validateBytes(bytes, { maxIssues: 0 });
  return issues.messages
    .filter(({ severity }) => severity === 0)
    .map(({ code, pointer }) => `${code} at ${pointer}`);
}

/** three.js reads the file, and must put each node and some vertices where the rig has them. */
export async function expectSameInThree(rig, bytes, clips = rig.clips) {
  const loader = new GLTFLoader().register((parser) => {
    for (const [index, node] of parser.json.nodes.entries()) node.name = `node${index}n`;
    parser.loadTextureImage = async () => new THREE.Texture();
    return { name: "without-dom" };
  });
  const { scene, animations } = await loader.parseAsync(bytes.buffer, "");
  const nodes = rig.bones.map((_, index) => scene.getObjectByName(`node${index}n`));
  const player = new RigPlayer(rig);
  const { min, max } = player.bounds;
  const size = Math.hypot(...max.map((value, axis) => value - min[axis]));
  for (const clip of [undefined, ...clips]) {
    const mixer = new THREE.AnimationMixer(scene);
    if (clip !== undefined) {
      mixer.clipAction(animations.find(({ name }) => name === clip.name)).play();
      mixer.setTime(clip.duration * 0.000413);
      player.play(clip.name, { startTime: 0 });
      player.update(clip.duration * 0.413);
    }
    scene.updateMatrixWorld(true);
    const [ours, theirs] = [new THREE.Vector3(), new THREE.Vector3()];
    const gaps = nodes.map((node, bone) =>
      node.getWorldPosition(theirs).distanceTo(ours.fromArray(player.boneMatrix(bone), 12)),
    );
    for (const [index, { bone, influences }] of rig.meshes.entries()) {
      const own = [
        nodes[bone],
        ...nodes[bone].children
          .filter((child) => !nodes.includes(child))
          .flatMap((child) => (child.isGroup ? child.children : child)),
      ];
      const mesh = own.filter((part) => part.isMesh)[
        rig.meshes.slice(0, index).filter((other) => other.bone === bone).length
      ];
      const { positions } = player.skin(index);
      // three.js reads four influences.
      for (let vertex = 0; influences <= 4 && vertex < positions.length / 3; vertex += 37) {
        gaps.push(
          mesh
            .getVertexPosition(vertex, theirs)
            .applyMatrix4(mesh.matrixWorld)
            .distanceTo(ours.fromArray(positions, vertex * 3)),
        );
      }
    }
    expect(Math.max(...gaps) / size, clip?.name).toBeLessThan(2e-3);
    mixer.stopAllAction();
  }
}
