import type { Platform } from "../loader/platform.js";

/** A thread that runs the rasteriser. */
export interface Thread {
  post(message: unknown): void;
  stop(): void;
}

interface ThreadListener<Message> {
  onMessage(message: Message): void;
  /** The thread could not start, or has died. */
  onFailure(): void;
}

/** All that baking needs of the outside world. */
export interface BakeHost extends Pick<Platform, "decodeImage"> {
  /** Reads a file that an option names. */
  read(location: string | URL, signal: AbortSignal | undefined): Promise<Uint8Array>;
  readonly cores: number;
  /** `code` declares `worker`, whose `serve` takes the thread's port. It may throw if threads are forbidden. */
  startThread<Message>(code: string, listener: ThreadListener<Message>): Thread;
}
