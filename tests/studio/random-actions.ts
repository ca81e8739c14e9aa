// Things that a user may do, chosen at random, with the real pointer and keyboard.
import { isOutOfBounds } from "./random-page.js";

const KEYS =
  `Control+Z Control+Z Control+Y Control+A Control+D Control+C Control+X Control+V Delete Escape Enter F2 F6 Tab
  Space , . Home End ArrowLeft ArrowRight ArrowUp ArrowDown Alt+ArrowLeft Alt+ArrowRight Alt+ArrowUp Alt+ArrowDown
  Shift+ArrowRight Shift+ArrowLeft Shift+L Control+B Control+E a b f g h i j k m n o p r s t v w x 0 + [ ]`.split(
    /\s+/,
  );
const TEXTS = [
  "",
  "0",
  "1",
  "2",
  "-5",
  "0.5",
  "40",
  "250",
  "1e9",
  "NaN",
  "idle",
  "a/b",
  "*",
  "end",
  "__proto__",
  "[1",
];
const MODIFIERS = ["Shift", "Control", "Alt"];
const INTERRUPTIONS = ["Escape", "Escape", "Control+Z", "Delete", "Control+V", "Control+X", "ArrowDown"];

/** Gives the function that takes one action on a page as `look` saw it. That gives its words, and the steps that it may make. */
export function actionsOn(page, random) {
  const { mouse, keyboard } = page;
  const oneOf = (list) => list[Math.floor(random() * list.length)];
  const middleOf = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
  // Towards the middle of a pane, where the art is.
  const share = () => (random() + random()) / 2;
  const pointIn = ({ x, y, width, height }) => [x + share() * width, y + share() * height].map(Math.round);
  /** Each pane gets its turn, however few controls it has. */
  const controlIn = ({ controls }, kind) => {
    const some = controls.filter((control) => control.kind === kind);
    const pane = oneOf([...new Set(some.map((control) => control.pane))]);
    return oneOf(some.filter((control) => control.pane === pane));
  };
  const holding = async (run) => {
    const key = random() < 0.25 ? oneOf(MODIFIERS) : undefined;
    await (key && keyboard.down(key));
    await run();
    await (key && keyboard.up(key));
    return key ? ` with ${key}` : "";
  };
  const placeIn = async (view) => {
    const control = random() < 0.6 ? controlIn(view, oneOf(["part", "handle"])) : undefined;
    const at = control ? middleOf(control) : pointIn(oneOf(view.panes));
    return (await page.evaluate(isOutOfBounds, at))
      ? placeIn(view)
      : { at, name: `${control?.name ?? ""} at ${at}` };
  };

  const key = async () => {
    const pressed = oneOf(KEYS);
    await keyboard.press(pressed);
    return { words: `press ${pressed}` };
  };
  const click = async (view) => {
    const control =
      controlIn(view, oneOf(["button", "part", "command", "command"])) ?? controlIn(view, "button");
    return { words: `click ${control.name}${await holding(() => mouse.click(...middleOf(control)))}` };
  };
  const point = async (view) => {
    const { at, name } = await placeIn(view);
    const clickCount = random() < 0.5 ? 2 : 1;
    await mouse.click(...at, { clickCount });
    return { words: `click ${clickCount} times on ${name}`, steps: clickCount };
  };
  const drag = async (view) => {
    const { at, name } = await placeIn(view);
    const to =
      random() < 0.3 ? pointIn(oneOf(view.panes)) : at.map((each) => Math.round(each + 160 * random() - 80));
    const pressed = random() < 0.3 ? oneOf(INTERRUPTIONS) : undefined;
    const held = await holding(async () => {
      await mouse.move(...at);
      await mouse.down();
      await mouse.move(...to, { steps: 2 });
      await (pressed && keyboard.press(pressed));
      await (pressed && mouse.move(to[0] + 9, to[1] + 9));
      await mouse.up();
    });
    return { words: `drag ${name} to ${to}${held}, pressing ${pressed}`, steps: pressed ? 2 : 1 };
  };
  const fill = async (view) => {
    const field = controlIn(view, "field");
    if (field === undefined) return key();
    const [text, ending] = [oneOf(TEXTS), oneOf(["Enter", "Enter", "Tab", "Escape"])];
    await mouse.click(...middleOf(field));
    await keyboard.press("Control+A");
    await (text === "" ? keyboard.press("Backspace") : keyboard.insertText(text));
    await keyboard.press(ending);
    return { words: `type "${text}" and ${ending} in ${field.name}` };
  };
  const choose = async (view) => {
    const menu = controlIn(view, "menu");
    if (menu === undefined) return key();
    const select = await page.evaluateHandle((at) => document.elementFromPoint(...at), middleOf(menu));
    const index = Math.floor(random() * (await select.evaluate(({ length }) => length)));
    await select.selectOption({ index }, { force: true });
    return { words: `choose entry ${index} of ${menu.name}` };
  };
  const paste = async (view) => {
    const copy = oneOf(["Control+C", "Control+X"]);
    await keyboard.press(copy);
    const { words, steps } = await point(view);
    await keyboard.press("Control+V");
    return { words: `${copy}, ${words}, paste`, steps: steps + 2 };
  };
  const switchTo = async (view) => {
    const tab = oneOf(view.controls.filter(({ name }) => /^(Layers|Keys|Curves)$/.test(name)));
    if (tab === undefined) return click(view);
    await mouse.click(...middleOf(tab));
    return { words: `switch to ${tab.name}` };
  };
  const leave = async () => {
    await keyboard.press("Escape");
    return { words: "press Escape" };
  };

  const usual = [
    key,
    key,
    key,
    click,
    click,
    click,
    click,
    click,
    point,
    drag,
    drag,
    drag,
    fill,
    fill,
    choose,
    paste,
    switchTo,
  ];
  return async (view) => ({
    steps: 1,
    ...(await oneOf(view.hasDialog ? [leave, leave, click, click, fill, choose, drag] : usual)(view)),
  });
}
