import { throwIfAborted } from "../base/errors.js";
import { nextTask } from "../base/next-task.js";
import type { BakeHost, Thread } from "./host.js";
import { checkRasterBytes } from "./plan/parts.js";
import { Rasteriser, type Task } from "./raster/rasteriser.js";
import type { RasterFrame, RasterScene } from "./raster/scene.js";
import { SceneMemory } from "./raster/scene-memory.js";
import { WORKER_CODE } from "./raster/worker.generated.js";

export interface Job {
  readonly scene: RasterScene;
  readonly taskCount: number;
  /** The pictures in all of the tasks. */
  readonly frameCount: number;
  /** May be asked for the same task again. */
  taskAt(index: number): Task;
}

/** One task being drawn and one waiting, so that a worker does not idle while this thread draws. */
const QUEUE_LENGTH = 2;
/** Less work than this is over before a thread has started. */
const SAMPLES_WORTH_A_THREAD = 8_000_000;
const BYTES_FOR_ALL_THREADS = 2 ** 28;
const DEFAULT_MOST_THREADS = 8;

/** Draws a job on this thread and on workers. If a worker fails, the others do its work. */
export class RasterPool {
  /** The tasks that each worker has been given, in order. */
  private readonly workers = new Map<Thread, number[]>();
  private readonly drawn = new Map<number, RasterFrame[]>();
  private readonly returned: number[] = [];
  private next = 0;
  private wake = (): void => undefined;

  constructor(
    private readonly job: Job,
    private readonly options: { readonly workers?: number; readonly signal?: AbortSignal },
    private readonly host: BakeHost,
  ) {}

  /** Gives each task's pictures, in order. Few are drawn ahead, so memory stays flat. */
  async *pictures(): AsyncGenerator<RasterFrame[]> {
    const { job } = this;
    try {
      const threads = this.countThreads();
      for (let count = 1; count < threads; count++) {
        this.startWorker();
      }
      const rasteriser = new Rasteriser(job.scene);
      for (let index = 0; index < job.taskCount; index++) {
        yield await this.waitFor(index, rasteriser, index + 8 * threads);
      }
    } finally {
      for (const thread of this.workers.keys()) {
        thread.stop();
      }
    }
  }

  private countThreads(): number {
    const { scene, frameCount, taskCount } = this.job;
    const { bytes } = new SceneMemory(scene);
    checkRasterBytes(bytes);
    const triangles = scene.parts.reduce((sum, part) => sum + part.indices.length / 3, 0);
    // A triangle costs about as much as ten samples.
    const samples = frameCount * (scene.width * scene.height * scene.look.supersample ** 2 + 10 * triangles);
    const worthwhile = Math.min(samples / SAMPLES_WORTH_A_THREAD, BYTES_FOR_ALL_THREADS / bytes);
    const usual = Math.min(this.host.cores, DEFAULT_MOST_THREADS, Math.ceil(worthwhile));
    return Math.min(this.options.workers ?? usual, taskCount);
  }

  private startWorker(): void {
    const queue: number[] = [];
    try {
      const thread = this.host.startThread<RasterFrame[]>(WORKER_CODE, {
        onMessage: (pictures) => {
          this.drawn.set(queue.shift() ?? -1, pictures);
          this.wake();
        },
        onFailure: () => {
          this.workers.delete(thread);
          thread.stop();
          this.returned.push(...queue.splice(0));
          this.wake();
        },
      });
      thread.post(this.job.scene);
      this.workers.set(thread, queue);
    } catch {
      // A page's or a process's policy may forbid threads.
    }
  }

  /** Draws other tasks while it waits, but none from the index `horizon` on. */
  private async waitFor(wanted: number, rasteriser: Rasteriser, horizon: number): Promise<RasterFrame[]> {
    const { job, drawn } = this;
    const claim = (): number | undefined =>
      this.returned.shift() ?? (this.next < Math.min(horizon, job.taskCount) ? this.next++ : undefined);
    for (;;) {
      throwIfAborted(this.options.signal);
      this.feedWorkers(claim);
      const pictures = drawn.get(wanted);
      if (pictures !== undefined) {
        drawn.delete(wanted);
        return pictures;
      }
      const index = claim();
      if (index === undefined) {
        await new Promise<void>((resolve) => {
          this.wake = resolve;
        });
      } else {
        drawn.set(index, rasteriser.draw(job.taskAt(index)));
        await nextTask();
      }
    }
  }

  private feedWorkers(claim: () => number | undefined): void {
    for (const [thread, queue] of this.workers) {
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
