import { throwIfAborted } from "../base/errors.js";
import { nextTask } from "../base/next-task.js";
import type { BakeHost, Thread } from "./host.js";
import { checkPainterBytes } from "./plan/parts.js";
import { MemoryPlan } from "./raster/memory-plan.js";
import { Painter, type Task } from "./raster/painter.js";
import type { RasterScene, Shot } from "./raster/scene.js";
import { WORKER_CODE } from "./raster/worker.generated.js";

export interface Job {
  readonly scene: RasterScene;
  readonly taskCount: number;
  /** The pictures in all of the tasks. */
  readonly frameCount: number;
  /** May be asked for the same task again. */
  taskAt(index: number): Task;
  readonly workers: number | undefined;
  readonly signal: AbortSignal | undefined;
}

interface Helper {
  readonly thread: Thread;
  /** The tasks that it has been given, in order. */
  readonly queue: number[];
}

/** One in hand and one waiting, so that a helper does not idle while this thread paints. */
const QUEUE_LENGTH = 2;
/** Less work than this is over before a thread has started. */
const SAMPLES_WORTH_A_THREAD = 8_000_000;
const BYTES_FOR_ALL_THREADS = 2 ** 28;
const USUAL_MOST_THREADS = 8;

/** Paints a job on this thread and on helpers. If a helper fails, the others do its work. */
export class Crew {
  private readonly helpers = new Set<Helper>();
  private readonly painted = new Map<number, Shot[]>();
  private readonly returned: number[] = [];
  private next = 0;
  private wake = (): void => undefined;

  constructor(
    private readonly job: Job,
    private readonly host: BakeHost,
  ) {}

  /** Gives each task's shots, in order. Few are painted ahead, so memory stays flat. */
  async *shots(): AsyncGenerator<Shot[]> {
    const { job } = this;
    try {
      const threads = this.countThreads();
      for (let count = 1; count < threads; count++) {
        this.hire();
      }
      const painter = new Painter(job.scene);
      for (let index = 0; index < job.taskCount; index++) {
        yield await this.waitFor(index, painter, index + 8 * threads);
      }
    } finally {
      for (const { thread } of this.helpers) {
        thread.stop();
      }
    }
  }

  private countThreads(): number {
    const { scene, frameCount, taskCount, workers } = this.job;
    const { bytes } = new MemoryPlan(scene);
    checkPainterBytes(bytes);
    const triangles = scene.parts.reduce((sum, part) => sum + part.indices.length / 3, 0);
    // A triangle costs about as much as ten samples.
    const samples = frameCount * (scene.width * scene.height * scene.look.supersample ** 2 + 10 * triangles);
    const worthwhile = Math.min(samples / SAMPLES_WORTH_A_THREAD, BYTES_FOR_ALL_THREADS / bytes);
    const usual = Math.min(this.host.cores, USUAL_MOST_THREADS, Math.ceil(worthwhile));
    return Math.min(workers ?? usual, taskCount);
  }

  private hire(): void {
    const queue: number[] = [];
    let helper: Helper;
    try {
      const thread = this.host.startThread<Shot[]>(WORKER_CODE, {
        onMessage: (shots) => {
          this.painted.set(queue.shift() ?? -1, shots);
          this.wake();
        },
        onFailure: () => this.dismiss(helper),
      });
      helper = { thread, queue };
    } catch {
      // A page's or a process's policy may forbid threads.
      return;
    }
    this.helpers.add(helper);
    helper.thread.post(this.job.scene);
  }

  private dismiss(helper: Helper): void {
    this.helpers.delete(helper);
    helper.thread.stop();
    this.returned.push(...helper.queue.splice(0));
    this.wake();
  }

  /** No task from `horizon` on is begun. */
  private async waitFor(wanted: number, painter: Painter, horizon: number): Promise<Shot[]> {
    const { job, painted } = this;
    const claim = (): number | undefined =>
      this.returned.shift() ?? (this.next < Math.min(horizon, job.taskCount) ? this.next++ : undefined);
    for (;;) {
      throwIfAborted(job.signal);
      this.feedHelpers(claim);
      const shots = painted.get(wanted);
      if (shots !== undefined) {
        painted.delete(wanted);
        return shots;
      }
      const index = claim();
      if (index === undefined) {
        await new Promise<void>((resolve) => {
          this.wake = resolve;
        });
      } else {
        painted.set(index, painter.paint(job.taskAt(index)));
        await nextTask();
      }
    }
  }

  private feedHelpers(claim: () => number | undefined): void {
    for (const { thread, queue } of this.helpers) {
      while (queue.length < QUEUE_LENGTH) {
        const index = claim();
        if (index === undefined) {
          return;
        }
        queue.push(index);
        thread.post(this.job.taskAt(index));
      }
    }
  }
}
