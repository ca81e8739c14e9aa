// The gallery's fox, made from loose pictures with the pointer and the keyboard. Points are in the gallery's pixels.
import sharp from "sharp";
import { FAR_ARM, FAR_LEG } from "../../examples/fox/art/bones.js";
import { foxSpec } from "../../examples/fox/art/index.js";
import { LOOKS } from "../../examples/fox/art/paint.js";
import { HATS, partsOf, SHARED_PARTS } from "../../examples/fox/art/parts.js";

/** The pictures have two pixels for each of the gallery's. */
export const DETAIL = 2;
export const WALK = { duration: 800, reach: 18, lift: 12 };

const SHEET = new URL("../../examples/fox/images/fox.png", import.meta.url).pathname;
const PARTS = { ...SHARED_PARTS, ...HATS, ...partsOf(LOOKS.default) };
/** Bottom first: the file's name, the part that it shows, and how far to the right that lies. */
export const PICTURES = [
  ["shadow"],
  ["far-arm", "arm", FAR_ARM],
  ["blaster", "blaster", FAR_ARM],
  ["far-paw", "paw", FAR_ARM],
  ["tail"],
  ["scarf"],
  ["far-leg", "leg", FAR_LEG],
  ["far-boot", "boot", FAR_LEG],
  ["near-leg", "leg"],
  ["near-boot", "boot"],
  ["tunic"],
  ["collar"],
  ["far-ear"],
  ["near-ear"],
  ["head"],
  ["eyes", "eyes-open"],
  ["mouth", "smile"],
  ["near-arm", "arm"],
  ["near-paw", "paw"],
].map(([name, part = name, shift = 0]) => ({ name, part, shift }));

async function cut(name, sprite) {
  const [left, top, width, height] = foxSpec.sprites[sprite].rect;
  const bytes = await sharp(SHEET).extract({ left, top, width, height }).png().toBuffer();
  return [`${name}.png`, bytes.toString("base64")];
}

function middleOf(part, shift = 0) {
  const [x, y, width, height] = PARTS[part].area;
  return [x + shift + width / 2, y + height / 2];
}

export class Animator {
  constructor(page) {
    this.page = page;
    this.inspector = page.getByRole("complementary", { name: "Inspector" });
    this.timeline = page.getByRole("region", { name: "Timeline" });
  }

  row = (name, kind) => this.page.locator(`[role=treeitem][data-kind=${kind}][aria-label="${name}"]`);
  button = (name) => this.page.locator(`button[aria-label="${name}"], button:text-is("${name}")`).first();

  /** The middle of an element on the page, once it is scrolled into view. */
  middle = (locator) =>
    locator.evaluate((element) => {
      if (element instanceof HTMLElement) element.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = element.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    });

  async click(target, key) {
    const place = Array.isArray(target) ? target : await this.middle(target);
    await this.holding(key, () => this.page.mouse.click(...place));
  }

  async holding(key, action) {
    if (key) await this.page.keyboard.down(key);
    await action();
    if (key) await this.page.keyboard.up(key);
  }

  async drag(from, to, key, button = "left") {
    const { mouse } = this.page;
    await mouse.move(...from);
    await mouse.down({ button });
    await this.holding(key, async () => {
      await mouse.move(...to);
      await mouse.up({ button });
    });
  }

  async keys(...all) {
    for (const key of all) await this.page.keyboard.press(key);
  }

  async type(label, text) {
    const field = this.inspector
      .locator(`input[aria-label="${label}"]`)
      .or(this.inspector.getByLabel(label, { exact: true }));
    await field.fill(String(text));
    await this.keys("Enter");
  }

  async name(text) {
    await this.page.locator(".name-field").fill(text);
    await this.keys("Enter");
  }

  async add(title, name) {
    await this.click(this.page.getByTitle("Add to the skeleton"));
    await this.click(this.button(title));
    await this.name(name);
  }

  choose = (name) => this.click(this.page.getByRole("radio", { name, exact: true }));

  async drop(files, [clientX, clientY]) {
    await this.page.evaluate(
      ([given, place]) => {
        const dataTransfer = new DataTransfer();
        for (const [name, text] of given) {
          dataTransfer.items.add(new File([Uint8Array.from(atob(text), (each) => each.charCodeAt(0))], name));
        }
        const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true, ...place });
        document.elementFromPoint(place.clientX, place.clientY).dispatchEvent(event);
      },
      [await Promise.all(files), { clientX, clientY }],
    );
  }

  /** Zooms to some steps below the pictures' own size, and pans the origin to near the viewport's bottom. */
  async frame(zoom, steps = 0) {
    const view = await this.page.locator(".view").boundingBox();
    await this.keys("1", ...Array(steps).fill("-"));
    const middle = [Math.round(view.x + view.width / 2), Math.round(view.y + view.height / 2)];
    const [x, y] = await this.middle(this.page.locator(".view .anchor"));
    const to = [2 * middle[0] - x, Math.round(middle[1] + view.y + view.height - 50 * zoom - y)];
    await this.drag(middle, to, undefined, "middle");
    this.origin = await this.middle(this.page.locator(".view .anchor"));
    this.scale = DETAIL * zoom;
  }

  at = ([x, y]) => [this.origin[0] + x * this.scale, this.origin[1] + y * this.scale];
  handle = (name) => this.middle(this.page.locator(`.gizmo [aria-label="${name}"]`));

  /** Moves the selection by its gizmo, until that stands at a point. */
  async moveTo(point) {
    await this.drag(await this.handle("Move"), this.at(point), "Alt");
  }

  /** Turns the selection by its gizmo's ring. */
  async turn(degrees) {
    const [[x, y], from] = [await this.handle("Move"), await this.handle("Turn")];
    const angle = Math.atan2(from[1] - y, from[0] - x) + (degrees * Math.PI) / 180;
    await this.drag(from, [x + 100 * Math.cos(angle), y + 100 * Math.sin(angle)]);
  }

  async xOf(time) {
    const ruler = this.timeline.locator("[role=slider]");
    const start = (await ruler.boundingBox()).x + 10;
    const end = (await this.timeline.locator(".end-grip").boundingBox()).x;
    return start + ((end - start) * time) / Number(await ruler.getAttribute("aria-valuemax"));
  }

  async scrub(time) {
    await this.click([
      await this.xOf(time),
      (await this.timeline.locator("[role=slider]").boundingBox()).y + 4,
    ]);
  }
}

export async function placePictures(me) {
  const files = PICTURES.map(({ name, part }) => cut(name, part in SHARED_PARTS ? part : `default/${part}`));
  await me.drop(files, [640, 400]);
  await me.row("tail", "slot").waitFor();
  await me.frame(1);
  await me.choose("Order");
  for (const { name, part, shift } of PICTURES) {
    await me.click(me.row(name, "slot"));
    await me.moveTo(middleOf(part, shift));
    await me.keys("}");
  }
  for (const [index, name] of ["far-arm", "far-paw", "far-leg", "far-boot"].entries()) {
    await me.click(me.row(name, "slot"), index > 0 && "Control");
  }
  await me.type("Colour", "#d5cde0");
}

export async function drawBones(me) {
  await me.frame(1);
  await me.choose("Bones");
  await me.click(me.row("root", "bone"));
  await me.keys("B");
  const chain = async (parent, ...joints) => {
    if (parent) await me.click(me.row(parent, "bone"));
    for (const [index, tip] of joints.slice(1).entries()) await me.drag(me.at(joints[index]), me.at(tip));
  };
  await chain(undefined, [0, -68], [0, -98], [0, -126]);
  await chain(undefined, [2, -134], [2, -196]);
  await chain("head", [-22, -194], [-42, -248]);
  await chain("head", [28, -198], [43, -251]);
  await chain("tunic 2", [-13, -113], [-13, -89], [-13, -65]);
  await chain("tunic 2", [FAR_ARM - 13, -113], [FAR_ARM - 13, -89], [FAR_ARM - 13, -65]);
  await chain("tunic 2", [-18, -122], [-54, -122], [-92, -122]);
  await chain("tunic", [-16, -73], [-56, -77], [-98, -85], [-138, -104]);
  await chain("tunic", [-10, -68], [-10, -41], [-10, -14]);
  await chain("tunic", [FAR_LEG - 10, -68], [FAR_LEG - 10, -41], [FAR_LEG - 10, -14]);
  await me.keys("Escape");
  await me.click(me.button("Bind each picture to the bone that lies on it"));
}

export async function weightMeshes(me) {
  await me.frame(1);
  for (const name of ["tunic", "near-arm", "far-arm", "near-leg", "far-leg", "scarf", "tail"]) {
    await me.click(me.row(name, "slot"), name !== "tunic" && "Control");
  }
  await me.click(me.button("Trace all 7"));
  await me.click(me.button("Weight all 7"));
  await me.keys("W");
  await me.drag(me.at([-20, -74]), me.at([-40, -78]));
  await me.keys("V");
}

export async function addConstraints(me) {
  await me.frame(1);
  for (const [side, shift] of Object.entries({ near: 0, far: FAR_LEG })) {
    await me.click(me.row(`${side}-leg`, "bone"));
    await me.click(me.row(`${side}-leg 2`, "bone"), "Control");
    await me.keys("I", "F2");
    await me.name(`${side}-foot`);
    // On the handle, the boot stays flat while the leg bends.
    await me.click(me.row(`${side}-boot`, "slot"));
    await me.keys("P");
    await me.click(me.at([shift - 10, -14]));
  }
  await me.click(me.row("tail 2", "bone"));
  await me.click(me.row("tail 3", "bone"), "Control");
  await me.click(me.inspector.getByTitle("Make it lag and swing on a spring"));
  await me.choose("Bones");
  await me.click(me.row("blaster", "slot"));
  await me.add("Point", "muzzle");
  await me.moveTo([FAR_ARM, -12]);
  await me.click(me.row("tunic", "slot"));
  await me.add("Box", "hurt");
}

export async function addSkins(me) {
  await me.frame(1);
  await me.drop([cut("shut", "eyes-shut")], await me.middle(me.row("eyes", "slot")));
  await me.row("shut", "attachment").waitFor();
  await me.add("Skin", "arctic");
  const own = PICTURES.filter(({ part }) => !(part in SHARED_PARTS));
  await me.drop(
    own.map(({ name, part }) => cut(name, `arctic/${part}`)),
    await me.middle(me.row("arctic", "skin")),
  );
  await me.inspector.getByText(`${own.length} attachments`).waitFor();
  await me.add("Skin", "crowned");
  await me.drop([cut("crown", "hat/crown")], me.at(middleOf("crown")));
  await me.inspector.getByRole("region", { name: "Picture" }).waitFor();
  await me.keys("P");
  await me.click(me.at([2, -160]));
}

export async function animateIdle(me) {
  await me.choose("Animate");
  // The viewport is lower now, and must still show the fox down to its feet.
  const [view, [, ground]] = [
    await me.page.locator(".view").boundingBox(),
    await me.middle(me.page.locator(".view .anchor")),
  ];
  if (ground > view.y + view.height) throw new Error("The fox's feet are out of view.");
  await me.frame(1 / 2, 2);
  await me.scrub(500);
  await me.click(me.row("tunic", "bone"));
  await me.moveTo([0, -64]);
  for (const [bone, degrees] of Object.entries({ head: 4, tail: 14, scarf: -12 })) {
    await me.click(me.row(bone, "bone"));
    await me.turn(degrees);
  }
  await me.click(me.button("Close the loop: end in the first pose"));
  for (const [time, eyes] of [
    [700, "shut"],
    [850, "eyes"],
  ]) {
    await me.scrub(time);
    await me.click(me.row("eyes", "slot"));
    await me.inspector.getByLabel("Attachment", { exact: true }).selectOption({ label: eyes });
  }
  await me.timeline.locator(".sheet").focus();
  await me.keys("Control+a");
  await me.click(me.button("Ease in and out"));
}

export async function animateWalk(me) {
  const { duration, reach, lift } = WALK;
  await me.click(me.button("Add clip"));
  await me.name("walk");
  await me.type("Pass", duration);
  const feet = { "near-foot": -4, "far-foot": 3 };
  // Where a foot is in each quarter of its cycle. On the ground, it needs no key half way.
  const steps = [[reach, 0], undefined, [-reach, 0], [0, -lift]];
  for (const [quarter, swing] of [24, 0, -48, 0].entries()) {
    await me.scrub((quarter * duration) / 4);
    await me.click(me.row("tunic", "bone"));
    await me.moveTo([0, quarter % 2 === 0 ? -62 : -66]);
    for (const [index, [foot, x]] of Object.entries(feet).entries()) {
      const step = steps[(quarter + 2 * index) % 4];
      if (step) {
        await me.click(me.row(foot, "bone"));
        await me.moveTo([x + step[0], -14 + step[1]]);
      }
    }
    for (const [bone, share] of swing === 0
      ? []
      : Object.entries({ "near-arm": 1, "far-arm": -1, tail: 0.4 })) {
      await me.click(me.row(bone, "bone"));
      await me.turn(swing * share);
    }
    if (swing !== 0) {
      await me.click(me.button("Add event"));
      await me.name("step");
    }
  }
  await me.click(me.button("Close the loop: end in the first pose"));
  await me.click(me.row("tunic", "bone"));
  for (const bone of ["near-arm", "far-arm", "tail"]) await me.click(me.row(bone, "bone"), "Control");
  await me.choose("Curves");
  await me.timeline.locator(".sheet").focus();
  await me.keys("Control+a");
  await me.click(me.button("Smooth"));
}

export const STAGES = [
  placePictures,
  drawBones,
  weightMeshes,
  addConstraints,
  addSkins,
  animateIdle,
  animateWalk,
];
