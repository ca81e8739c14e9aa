import { useBrowser } from "../browser/harness.js";

/** `run` calls a function of the tools in `page.ts`, and of `argument`, in the page. */
export function useRenderers() {
  const browser = useBrowser(new URL("./page.ts", import.meta.url));
  return {
    run: (scenario, argument = null) => browser.call("run", String(scenario), argument),
    runInWorker: (scenario, argument = null) => browser.call("runInWorker", String(scenario), argument),
  };
}
