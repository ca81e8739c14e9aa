// Renders 600 frames at 720p to the given path, and prints the seconds and the peak memory that it took.
import { readdirSync, readFileSync } from "node:fs";
import { Player, Stage } from "celwork";
import { render } from "celwork/node";
import { BACKGROUND, HEIGHT, oneLayer, SPRITE, seededRandom, softSprite, WIDTH } from "../scenes.js";
import { peakMegabytes } from "./heap.js";

const data = oneLayer(softSprite("disc"), {
  path: { svg: "M0 0 a40 40 0 1 0 0.1 0", duration: 2000 },
});
const stage = new Stage({ width: WIDTH, height: HEIGHT, background: BACKGROUND });
const random = seededRandom();
for (let index = 0; index < 100; index++) {
  const player = stage.add(
    new Player(data, { x: random() * (WIDTH - SPRITE), y: random() * (HEIGHT - SPRITE) }),
  );
  player.play("default", { startTime: -random() * 2000 });
}

/** The peak memory of ffmpeg, in kB. Only Linux tells it. */
function ffmpegPeak(): number {
  try {
    const children = readdirSync("/proc/self/task").flatMap((task) =>
      readFileSync(`/proc/self/task/${task}/children`, "utf8").split(" "),
    );
    const statuses = children.filter(Boolean).map((id) => readFileSync(`/proc/${id}/status`, "utf8"));
    return Number(
      /VmHWM:\s*(\d+)/.exec(statuses.find((status) => status.includes("ffmpeg")) ?? "")?.[1] ?? 0,
    );
  } catch {
    return 0;
  }
}

let childPeak = 0;
const onProgress = (done: number): void => {
  childPeak = done % 20 === 0 ? Math.max(childPeak, ffmpegPeak()) : childPeak;
};
const start = performance.now();
await render(stage, process.argv[2], { to: 20_000, fps: 30, onProgress });
const seconds = (performance.now() - start) / 1000;
console.log(JSON.stringify({ seconds, megabytes: peakMegabytes() + childPeak / 1024 }));
