import type { Draft, DraftStore } from "./backend.js";

const DATABASE = "celwork-studio";
const [DRAFTS, IMAGES] = ["drafts", "images"];

/** Drafts in IndexedDB, for a static site. */
export class BrowserDrafts implements DraftStore {
  private database: Promise<IDBDatabase> | undefined;

  list(): Promise<Draft[]> {
    return this.transact((drafts) => drafts.getAll());
  }

  images(id: string): Promise<Blob> {
    return this.transact((_, images) => images.get(id));
  }

  async put(draft: Draft, bundle?: Blob): Promise<boolean> {
    const count = await this.transact((drafts, images) => {
      drafts.put(draft, draft.id);
      if (bundle !== undefined) {
        images.put(bundle, draft.id);
      }
      return images.count(draft.id);
    });
    return count > 0;
  }

  async remove(id: string): Promise<void> {
    await this.transact((drafts, images) => {
      drafts.delete(id);
      return images.delete(id);
    });
  }

  /** Gives a request's result once all of the work is stored. */
  private async transact<Result>(
    work: (drafts: IDBObjectStore, images: IDBObjectStore) => IDBRequest<Result>,
  ): Promise<Result> {
    this.database ??= openDatabase();
    const transaction = (await this.database).transaction([DRAFTS, IMAGES], "readwrite");
    const request = work(transaction.objectStore(DRAFTS), transaction.objectStore(IMAGES));
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  }
}

function openDatabase(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE);
    request.onupgradeneeded = () => {
      request.result.createObjectStore(DRAFTS);
      request.result.createObjectStore(IMAGES);
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
