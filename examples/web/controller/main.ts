import { StateMachine } from "celwork";
import { RigPlayer } from "celwork/rig";
import { ModelDriver, rigFromModel } from "celwork/three";
import { Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { heightAt } from "./hills.js";
import { onStrike, steer } from "./keys.js";
import { camera, firefly, report, show, toggle } from "./view.js";

const loader = new GLTFLoader();
const [knight, moves, sword] = await Promise.all(
  ["knight", "moves", "sword"].map((name) => loader.loadAsync(`../../knight/${name}.glb`)),
);

const rig = rigFromModel(knight);
rig.addClips(rigFromModel(moves));
const player = new RigPlayer(rig, { rootMotion: true });
const driver = new ModelDriver(player, knight);
driver.object("handslot.r")?.add(sword.scene);

const machine = new StateMachine(player, {
  params: { speed: 0, strike: "trigger" },
  start: "move",
  // Each clip lies at the speed that its root motion has.
  states: { move: { blend: { by: "speed", points: ["idle", "march", "run"], damping: 120 } } },
  layers: {
    arms: {
      mask: ["spine"],
      fadeOut: 200,
      states: { attack: { clip: "attack", speed: 1.4 } },
      transitions: [{ from: "*", to: "attack", when: { strike: true }, crossfade: 100 }],
    },
  },
});
const feet = player.addFootPlacement({ ground: heightAt });
const look = player.addLookAt({ bone: "head", target: firefly.position, chain: 2, limit: 70 });
onStrike(() => machine.trigger("strike"));

const hero = knight.scene;
show(hero, (time, seconds) => {
  machine.set("speed", steer(hero, camera, seconds));
  player.update(time);
  hero.position.add(new Vector3(...player.travel));
  hero.position.y = heightAt(hero.position.x, hero.position.z);
  driver.update();
});

toggle("feet", feet);
toggle("look", look);
report(driver, machine);
