// Characters that walk over hills with their feet on the ground, and watch something that moves.
import { type RigData, RigPlayer } from "celwork/rig";
import { Bone, type Object3D, type SkinnedMesh, Vector3 } from "three";
import { CCDIKSolver } from "three/addons/animation/CCDIKSolver.js";
import type { GLTF } from "three/addons/loaders/GLTFLoader.js";
import { printRace, printRow, race } from "./report.js";
import { celworkCrowd, type ThreeCharacter, threeCrowd } from "./rig-scenes.js";
import { FRAME_MS } from "./scenes.js";

const COUNT = 1000;
/** CCD closes in on its target step by step. The table shows by how much it then misses. */
const ITERATIONS = 3;

const heightAt = (x: number, z: number): number => 0.2 * Math.sin(x * 0.9) + 0.2 * Math.cos(z * 0.7);

/** The game's own work in a frame, which is the same for both: a place, two footholds and a thing to watch. */
class Walker {
  readonly place = new Vector3();
  readonly targets = [new Vector3(), new Vector3(), new Vector3()];

  /** `ankle` is the left one's place at rest, and `leg` the height of the hips. */
  constructor(
    private readonly ankle: Vector3,
    private readonly leg: number,
  ) {}

  step(index: number, frame: number): void {
    const { place, targets, ankle, leg } = this;
    const [x, z] = [index % 32, (index >> 5) + frame * 0.015];
    const swing = Math.sin(index + frame / 10);
    place.set(x, heightAt(x, z) - 0.15 * leg, z);
    for (let side = 0, sign = 1; side < 2; side++, sign = -1) {
      const foot = targets[side].set(x + sign * ankle.x, 0, z + sign * 0.25 * leg * swing);
      foot.y = heightAt(foot.x, foot.z) + ankle.y;
    }
    targets[2].set(x + 2 * swing, 2 * leg, z + 3);
  }
}

/** The head's own direction that looks is given by a bone in front of it, since the solver only moves bones to targets. */
function solverOf(
  { meshes }: ThreeCharacter,
  joints: readonly number[],
): { solver: CCDIKSolver; goals: Bone[]; ends: Object3D[] } {
  const [left, right, head] = joints.map((joint) => meshes[0].skeleton.bones[joint]);
  const nose = new Bone();

  head.add(nose);
  nose.position.set(0, 0, 1).transformDirection(meshes[0].skeleton.boneInverses[joints[2]]);
  const goals = [new Bone(), new Bone(), new Bone()];
  const chains = [
    [goals[0], left, left.parent, left.parent?.parent],
    [goals[1], right, right.parent, right.parent?.parent],
    [goals[2], nose, head],
  ];
  // The solver reads only this list, so the real skeleton gets no more bones to update.
  const bones = chains.flat();
  const iks = chains.map(([goal, end, ...links]) => ({
    target: bones.indexOf(goal),
    effector: bones.indexOf(end),
    links: links.map((link) => ({ index: bones.indexOf(link) })),
    iteration: links.length > 1 ? ITERATIONS : 1,
  }));
  return {
    solver: new CCDIKSolver({ skeleton: { bones } } as unknown as SkinnedMesh, iks),
    goals,
    ends: [left, right, nose],
  };
}

/** Does nothing for a model whose feet and head have other names. */
export function raceConstraints(rig: RigData, gltf: GLTF, clip: string, target: number | undefined): void {
  const skin = rig.skins[0].joints;
  const joints = [/foot[._]?l$|leftfoot$/i, /foot[._]?r$|rightfoot$/i, /head$/i].map((name) =>
    skin.findIndex((bone) => name.test(rig.bones[bone].name)),
  );
  if (joints.includes(-1)) {
    return;
  }
  const [left, right, head] = joints.map((joint) => skin[joint]);
  const originOf = (player: RigPlayer, bone: number): Vector3 =>
    new Vector3().fromArray(player.boneMatrix(bone), 12);
  const rest = new RigPlayer(rig);
  const walker = new Walker(originOf(rest, left), originOf(rest, rig.bones[rig.bones[left].parent].parent).y);
  const { place, targets } = walker;

  const [aimed, planted] = [celworkCrowd(rig, [clip], COUNT), celworkCrowd(rig, [clip], COUNT)];
  const aims = aimed.players.map((player) => ({
    player,
    handles: [
      player.addIk({ bone: left, target: targets[0] }),
      player.addIk({ bone: right, target: targets[1] }),
      player.addLookAt({ bone: head, target: targets[2], limit: 70 }),
    ],
  }));
  const plants = planted.players.map((player) => {
    player.addFootPlacement({ ground: heightAt, feet: [left, right] });
    return { player, look: player.addLookAt({ bone: head, target: targets[2], limit: 70 }) };
  });
  const characters = threeCrowd(gltf, rig, [clip], COUNT);
  const solvers = characters.map((character) => solverOf(character, joints));

  const [ours, withGround, theirs] = race([
    (frame) => {
      for (let index = 0; index < COUNT; index++) {
        const { player, handles } = aims[index];
        walker.step(index, frame);
        player.place(place.x, place.y, place.z);
        for (let aim = 0; aim < 3; aim++) {
          handles[aim].target = [targets[aim].x, targets[aim].y, targets[aim].z];
        }
      }
      aimed.update((frame + 1) * FRAME_MS);
    },
    (frame) => {
      for (let index = 0; index < COUNT; index++) {
        const { player, look } = plants[index];
        walker.step(index, frame);
        player.place(place.x, heightAt(place.x, place.z), place.z);
        look.target = [targets[2].x, targets[2].y, targets[2].z];
      }
      planted.update((frame + 1) * FRAME_MS);
    },
    (frame) => {
      for (let index = 0; index < COUNT; index++) {
        const { model, mixer, meshes } = characters[index];
        const { solver, goals } = solvers[index];
        walker.step(index, frame);
        model.position.copy(place);
        for (let aim = 0; aim < 3; aim++) {
          goals[aim].matrixWorld.setPosition(targets[aim]);
        }
        mixer.update(FRAME_MS / 1000);
        model.updateMatrixWorld();
        // It brings up to date the matrices of what it turns.
        solver.update();
        meshes[0].skeleton.update();
      }
    },
  ]);

  let [ourMiss, theirMiss] = [0, 0];
  aims.forEach(({ player }, index) => {
    const { goals, ends } = solvers[index];
    const goal = new Vector3().setFromMatrixPosition(goals[0].matrixWorld);
    ourMiss += originOf(player, left).distanceTo(goal) / COUNT;
    theirMiss += ends[0].getWorldPosition(new Vector3()).distanceTo(goal) / COUNT;
  });
  printRace("1,000 with two feet and a look-at, CCDIKSolver", ours, theirs, target);
  printRow({
    name: "Mean miss of a foot, in thousandths of a unit",
    ours: (ourMiss * 1000).toFixed(2),
    peer: (theirMiss * 1000).toFixed(2),
    result: "",
    met: ourMiss <= theirMiss,
  });
  // This is more work than the peer does: it also probes the ground eight times, tilts the feet and lowers the hips.
  printRace("The same, with foot placement on our side", withGround, theirs);
}
