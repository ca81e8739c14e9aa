import type { Addin } from "celwork/addin";
import type { Setup } from "../files/server.js";

/** An add-in whose code has not been fetched. */
export interface Offer {
  readonly id: string;
  readonly manifest: unknown;
  /** The URL below which its modules lie, if they have one to themselves. */
  readonly home?: string;
  load(): Promise<Addin>;
}

/** Those that the user has registered, which the server serves from their own folders. */
export function registeredOffers({ addins }: Setup): Offer[] {
  return addins.map(({ id, manifest, folder, entry }) => {
    const home = new URL(folder, document.baseURI).href;
    return { id, manifest, home, load: async () => (await import(/* @vite-ignore */ home + entry)).default };
  });
}

/** A static site has the examples, which stay off until they are connected. */
export function exampleOffers(): Offer[] {
  const packages = import.meta.glob<{ name: string; celwork: object }>(
    "../../examples/addins/*/package.json",
    { eager: true, import: "default" },
  );
  const modules = import.meta.glob<Addin>("../../examples/addins/*/index.js", { import: "default" });
  return Object.entries(packages).map(([path, { name, celwork }]) => ({
    id: name,
    manifest: { ...celwork, load: "off" },
    load: modules[path.replace(/package\.json$/, "index.js")],
  }));
}
