/** What the game's two pages share: its art, the keyboard, and a line of text. */
import { load } from "celwork/web";
import { type Button, createGame } from "../../action/game.js";
import { say } from "../page.js";

const BUTTONS: Readonly<Record<string, Button>> = {
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
  KeyA: "left",
  KeyD: "right",
  KeyW: "up",
  KeyS: "down",
  Space: "attack",
  Enter: "attack",
  Escape: "pause",
  KeyP: "pause",
};

const [ground, props, hero, slime, effects, hud] = await Promise.all(
  ["ground", "props", "hero", "slime", "effects", "hud"].map((name) => load(`../../action/${name}.cel.json`)),
);
export const game = createGame({ ground, props, hero, slime, effects, hud });

addEventListener("keydown", (event) => {
  const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
  const isOnLink = event.code === "Enter" && event.target instanceof HTMLAnchorElement;
  if (event.code in BUTTONS && !isShortcut && !isOnLink) {
    event.preventDefault();
    if (!event.repeat) game.input(BUTTONS[event.code], true);
  }
});
addEventListener("keyup", ({ code }) => code in BUTTONS && game.input(BUTTONS[code], false));
// A key that is released in another window sends no event here.
addEventListener("blur", () => {
  for (const button of Object.values(BUTTONS)) game.input(button, false);
});

export function report(): void {
  const { hero, menu, state } = game;
  const doing = menu.visible
    ? `menu: ${menu.clip}`
    : `${hero.clip} at ${Math.round(hero.x)}, ${Math.round(hero.y)}`;
  say(`health ${state.health}, score ${state.score}, ${doing}`);
}
