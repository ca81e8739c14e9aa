/** Members in the order in which they were added, and in the order in which they are drawn. */
export class Roster<Member extends { readonly z: number }> {
  /** Changes whenever the drawing order may have. */
  revision = 0;
  private added: Member[] = [];
  private sorted: readonly Member[] | undefined;
  /** Taken out of `added` in one sweep when it is next read, so that removing thousands stays cheap. */
  private leaving: Set<Member> | undefined;

  get members(): readonly Member[] {
    this.sweep();
    return this.added;
  }

  /** Bottom first: by `z`, and then by when they were added. */
  get inDrawOrder(): readonly Member[] {
    this.sorted ??= this.sort();
    return this.sorted;
  }

  add(member: Member): void {
    if (this.leaving?.has(member)) {
      this.sweep();
    }
    this.added.push(member);
    this.reorder();
  }

  remove(member: Member): void {
    this.leaving ??= new Set();
    this.leaving.add(member);
    this.reorder();
  }

  reorder(): void {
    this.sorted = undefined;
    this.revision = (this.revision + 1) & 0xfffffff;
  }

  private sweep(): void {
    const { leaving } = this;
    if (leaving !== undefined) {
      this.added = this.added.filter((member) => !leaving.has(member));
      this.leaving = undefined;
    }
  }

  private sort(): readonly Member[] {
    const { members } = this;
    const isInOrder = members.every((member, index) => index === 0 || members[index - 1].z <= member.z);
    return isInOrder ? members : members.toSorted((first, second) => Math.sign(first.z - second.z));
  }
}
