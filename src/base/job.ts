/** How a long piece of work is followed and ended. */
export interface JobControls {
  /** Called as the work goes on. */
  readonly onProgress?: (done: number, total: number) => void;
  /** Ends the work, and leaves any earlier output as it was. */
  readonly signal?: AbortSignal;
}
