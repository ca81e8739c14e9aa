import type { Addin } from "../../addins/addin.js";
import { Addins } from "../../addins/addins.js";
import { type Manifest, readManifest } from "../../addins/manifest.js";
import type { CelworkError } from "../../base/errors.js";
import { type AddinPackage, leftOut, readRegistered } from "../../node/addins/addin-package.js";
import type { Registration } from "../../node/addins/registry.js";

/** A registered add-in, as far as it could be read. */
export interface Offered {
  readonly registration: Registration;
  readonly found?: AddinPackage;
  /** With the user's `load`. */
  readonly manifest?: Manifest;
  /** Why it is left out. */
  readonly problem?: CelworkError;
}

export interface OfferOptions {
  /** The names of the command line's own commands. */
  readonly reserved: readonly string[];
  readonly load: (found: AddinPackage) => Promise<Addin>;
  /** Hears of failures once add-ins' code runs. */
  readonly onError: (error: CelworkError) => void;
}

/** Makes registered add-ins known by their manifests. No code is loaded, not even a "startup" add-in's. */
export async function offerAddins(
  registrations: readonly Registration[],
  { reserved, load, onError }: OfferOptions,
): Promise<{ addins: Addins; offered: Offered[] }> {
  const offered: Offered[] = [];
  // Until all are offered, a failure is an add-in's `problem` instead.
  const isOffering = (): boolean => offered.length < registrations.length;
  const addins = new Addins({ environment: "cli", onError: (error) => isOffering() || onError(error) });
  addins.reserveCommands(reserved);
  const packages = await Promise.allSettled(registrations.map(readRegistered));
  for (const [index, registration] of registrations.entries()) {
    const result = packages[index];
    try {
      if (result.status === "rejected") {
        throw result.reason;
      }
      offered.push({ registration, ...(await offer(addins, result.value, load)) });
    } catch (error) {
      offered.push({ registration, problem: leftOut(registration, error) });
    }
  }
  return { addins, offered };
}

async function offer(
  addins: Addins,
  found: AddinPackage,
  load: OfferOptions["load"],
): Promise<Omit<Offered, "registration">> {
  const isStartup = found.manifest.load === "startup";
  const waiting = isStartup ? { ...found.manifest, load: "demand" } : found.manifest;
  await addins.offer(found.id, waiting, () => load(found));
  // One that is not safe on the command line has no status.
  const status = addins.list.find(({ id }) => id === found.id);
  const manifest = status?.manifest ?? readManifest(waiting);
  return { found, manifest: isStartup ? { ...manifest, load: "startup" } : manifest, problem: status?.error };
}
