/** A hero holds a ruin against ever more slimes. Nothing here runs in every frame: it all answers a key or an event. */
import { type AnimationData, Group, Mover, Player, Stage, StateMachine } from "celwork";
import { FIELD, MAP, PROPS, START } from "./layout.js";
import { SLIME_PALETTES } from "./slime-colours.js";

export type Art = Readonly<Record<"ground" | "props" | "hero" | "slime" | "effects" | "hud", AnimationData>>;
export type Button = "left" | "right" | "up" | "down" | "attack" | "pause";

export interface Game {
  readonly stage: Stage;
  readonly hero: Player;
  readonly menu: Player;
  readonly slimes: ReadonlyMap<Player, unknown>;
  readonly state: { readonly health: number; readonly score: number };
  /** Acts at the time of the stage's latest update. */
  readonly input: (button: Button, isDown: boolean) => void;
}

export function createGame(art: Art): Game {
  const stage = new Stage({ width: 960, height: 540 });
  const world = stage.add(new Group({ sortByY: true }));
  world.add(new Player(art.ground, { z: -1 }));
  for (const { clip, x, y } of PROPS) world.add(new Player(art.props, { x, y })).play(clip);

  const hud = stage.add(new Group({ parallax: 0, scaleX: 2, scaleY: 2, z: 2 }));
  const menu = hud.add(new Player(art.hud, { x: 240, y: 135, visible: false }));
  const hearts = [0, 1, 2, 3, 4].map((index) => hud.add(new Player(art.hud, { x: 14 + 14 * index, y: 14 })));
  const counter = hud.add(new Player(art.hud, { x: 450, y: 14 }));
  counter.play("score");

  const feet = new Mover({ maxSpeed: 100, acceleration: 1500, bounds: FIELD });
  const hero = world.add(new Player(art.hero));
  hero.follow(feet, { heading: false });
  hero.on("end", ({ clip }) => clip === "fall" && openMenu("game-over"));
  stage.camera.zoom = 2;
  stage.camera.pixelPerfect = true;
  stage.camera.follow(hero, { lag: 140, deadZone: 24, bounds: MAP });

  const held = new Set<Button>();
  const slimes = new Map<Player, { mover: Mover; machine: StateMachine }>();
  const state = { health: 0, score: 0, spawned: 0 };
  let moves: StateMachine;

  function restart(): void {
    for (const slime of slimes.keys()) slime.dispose();
    slimes.clear();
    Object.assign(state, { health: hearts.length, spawned: 0 });
    Object.assign(feet, START);
    for (const heart of hearts) heart.play("heart");
    moves = new StateMachine(hero, "hero");
    moves.on("enter", ({ state }) => (state === "move" ? walk() : state !== "hurt" && feet.stop()));
    setScore(0);
  }

  function setScore(score: number): void {
    state.score = score;
    for (const unit of [1, 10, 100]) counter.override(`${unit}s`, { frame: Math.floor(score / unit) % 10 });
    while (slimes.size < 5 + score / 4) addSlime(state.spawned++);
  }

  function addSlime(number: number): void {
    const kind = number % SLIME_PALETTES.length;
    // Steps of 2.4 radians spread any number of them evenly round her.
    const [x, y] = [feet.x + 190 * Math.cos(2.4 * number), feet.y + 125 * Math.sin(2.4 * number)];
    const mover = new Mover({ x, y, bounds: FIELD, separation: 20 });
    const slime = world.add(new Player(art.slime));
    const machine = new StateMachine(slime, "slime");
    slimes.set(slime, { mover, machine });
    machine.set("health", 2 + Math.floor(kind / 2));
    slime.palette = SLIME_PALETTES[kind];
    slime.follow(mover);
    slime.on("arrive", () => machine.trigger("attack"));
    machine.on("enter", ({ state: name }) => {
      mover.maxSpeed = name === "hop" ? 56 - 8 * kind : 110;
      if (name === "hop") mover.chase(hero, { distance: 15 });
      if (name === "attack") mover.stop();
      if (name !== "gone") return;
      stage.spawn(art.effects, "puff", { x: slime.x, y: slime.y, z: 1 });
      slimes.delete(slime);
      slime.dispose();
      setScore(state.score + 1);
    });
  }

  // The clips of being hurt have no "hurt" box, so nobody is struck twice in a row.
  stage.onOverlap("hit", "hurt", ({ a: attacker, b: victim }) => {
    const foe = slimes.get(victim);
    if (foe && attacker !== hero) return;
    const { mover, machine } = foe ?? { mover: feet, machine: moves };
    if (!foe) hearts[--state.health].play("heart-lost");
    machine.set("health", Number(machine.get("health")) - 1);
    machine.trigger("hit");
    mover.flee(attacker, { distance: 44 });
    victim.flash("#ffffff", 60);
    stage.spawn(art.effects, "spark", { x: victim.x, y: victim.y - 8, z: 1 });
    stage.camera.shake({ strength: foe ? 4 : 10, duration: 220 });
    world.pauseFor(foe ? 60 : 130);
  });

  /** Follows the buttons that are held. */
  function walk(): void {
    const across = Number(held.has("right")) - Number(held.has("left"));
    const down = Number(held.has("down")) - Number(held.has("up"));
    moves.set("speed", Math.hypot(across, down));
    feet.setVelocity(across * feet.maxSpeed, down * feet.maxSpeed);
    if (across || down) hero.heading = across ? 90 - 90 * across : 90 * down;
  }

  function openMenu(clip: string): void {
    menu.visible = true;
    menu.play(clip);
    world.pause();
  }

  function pressInMenu(button: Button): void {
    if (button === "attack" && menu.clip !== "continue") restart();
    if (state.health === 0) return;
    if (button === "attack" || button === "pause") {
      menu.visible = false;
      world.resume();
    } else {
      menu.play(menu.clip === "continue" ? "restart" : "continue");
    }
  }

  function input(button: Button, isDown: boolean): void {
    if (isDown) held.add(button);
    else held.delete(button);
    if (isDown && menu.visible) pressInMenu(button);
    else if (isDown && button === "pause" && state.health > 0) openMenu("continue");
    else if (isDown && button === "attack") moves.trigger("attack");
    if (moves.state === "move" && !menu.visible) walk();
  }

  restart();
  return { stage, hero, slimes, menu, state, input };
}
