/** Holds what is being made, and after that only for as long as something else does. A failure is not kept. */
export class WeakCache<Key, Value extends object> {
  private readonly entries = new Map<Key, Promise<Value> | WeakRef<Value>>();

  find(key: Key): Promise<Value> | Value | undefined {
    const entry = this.entries.get(key);
    return entry instanceof WeakRef ? entry.deref() : entry;
  }

  async obtain(key: Key, make: () => Promise<Value>): Promise<Value> {
    const known = this.find(key);
    if (known !== undefined) {
      return known;
    }
    const making = make();
    this.entries.set(key, making);
    try {
      const value = await making;
      this.entries.set(key, new WeakRef(value));
      return value;
    } catch (error) {
      this.entries.delete(key);
      throw error;
    }
  }
}
