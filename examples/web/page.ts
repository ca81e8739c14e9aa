/** What the pages share. None of it concerns Celwork. */

/** The page's element of a known kind. */
export function find<Found extends Element>(selector: string, kind: new () => Found): Found {
  const element = document.querySelector(selector);
  if (!(element instanceof kind)) {
    throw new Error(`The page has no ${kind.name} at "${selector}"`);
  }
  return element;
}

/** Writes the line of text under the picture. */
export function say(text: string): void {
  find("output", HTMLOutputElement).value = text;
}

/** Gives a function to call in each frame, which reports the frame rate twice a second. */
export function frameCounter(report: (framesPerSecond: number) => void): () => void {
  let frames = 0;
  let since = performance.now();
  return () => {
    frames++;
    const elapsed = performance.now() - since;
    if (elapsed >= 500) {
      report(Math.round((frames * 1000) / elapsed));
      frames = 0;
      since += elapsed;
    }
  };
}
