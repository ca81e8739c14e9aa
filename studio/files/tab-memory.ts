/** What this tab had open, to bring back after a reload. Neither is set for the gallery. */
export interface TabMemory {
  readonly draft?: string;
  readonly path?: string;
  readonly aside?: AsideMemory;
}

/** The model of the sprites that are open, or the other way round. */
export interface AsideMemory extends Omit<TabMemory, "aside"> {
  readonly name: string;
  readonly isModel: boolean;
}

const KEY = `celwork-studio ${location.pathname}`;

// A browser may forbid storage. The tab then starts as a new one does, and its draft is offered.

/** Undefined in a new tab. */
export function recall(): TabMemory | undefined {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "");
  } catch {
    return undefined;
  }
}

export function remember(memory: TabMemory): void {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(memory));
  } catch {
    // See above.
  }
}
