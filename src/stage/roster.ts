export interface Sortable<Self> {
  readonly z: number;
  readonly y: number;
  /** A member that has a parent is drawn next to it. */
  readonly parent: Self | undefined;
  readonly children: readonly Self[] | undefined;
}

/** What a member tells its roster. */
export interface Reordering {
  /** Its `z` has changed. */
  reorder(): void;
  /** Its `y` has changed. */
  noteMove(): void;
}

/** Past this many swaps for each member, sorting afresh is quicker than mending the last order. */
const MOST_SWAPS = 16;

/** Members in the order in which they were added, and in the order in which they are drawn. */
export class Roster<Member extends Sortable<Member>> implements Reordering {
  /** Changes whenever the drawing order may have. */
  revision = 0;
  sortsByY = false;
  private added: Member[] = [];
  /** Taken out of `added` in one sweep when it is next read, so that removing thousands stays cheap. */
  private leaving: Set<Member> | undefined;
  /** The members that have no parent, bottom first, as indices into `added`. */
  private ranks: number[] = [];
  /** `added` itself while that is in the right order. */
  private sorted: Member[] | undefined;
  private hasMoved = false;

  get members(): readonly Member[] {
    this.sweep();
    return this.added;
  }

  /** Bottom first: by `z`, then by `y` if it sorts by that, and then by when they were added. */
  get inDrawOrder(): readonly Member[] {
    if (this.sorted === undefined) {
      this.sorted = this.sort();
    } else if (this.hasMoved && this.mendRanks()) {
      this.lineUp(this.sorted);
      this.revise();
    }
    this.hasMoved = false;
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
    this.revise();
  }

  noteMove(): void {
    this.hasMoved = this.sortsByY;
  }

  private revise(): void {
    this.revision = (this.revision + 1) & 0xfffffff;
  }

  private sweep(): void {
    const { leaving } = this;
    if (leaving !== undefined) {
      this.added = this.added.filter((member) => !leaving.has(member));
      this.leaving = undefined;
    }
  }

  private sort(): Member[] {
    const { members } = this;
    const follows = (member: Member, index: number): boolean =>
      member.parent === undefined && (index === 0 || members[index - 1].z <= member.z);
    if (!this.sortsByY && members.every(follows)) {
      this.ranks = [];
      return this.added;
    }
    this.ranks = [...members.keys()].filter((index) => members[index].parent === undefined);
    this.ranks.sort((first, second) => this.compare(first, second));
    return this.lineUp(members.slice());
  }

  /** From one frame to the next few members change places, so an insertion sort is quick, and allocates nothing. */
  private mendRanks(): boolean {
    const { ranks } = this;
    let swaps = 0;
    for (let next = 1; next < ranks.length && swaps <= ranks.length * MOST_SWAPS; next++) {
      const rank = ranks[next];
      let at = next;
      for (; at > 0 && this.compare(ranks[at - 1], rank) > 0; at--) {
        ranks[at] = ranks[at - 1];
      }
      ranks[at] = rank;
      swaps += next - at;
    }
    if (swaps > ranks.length * MOST_SWAPS) {
      ranks.sort((first, second) => this.compare(first, second));
    }
    return swaps > 0;
  }

  private compare(first: number, second: number): number {
    const one = this.added[first];
    const other = this.added[second];
    if (one.z !== other.z) {
      return one.z < other.z ? -1 : 1;
    }
    if (this.sortsByY && one.y !== other.y) {
      return one.y < other.y ? -1 : 1;
    }
    return first - second;
  }

  private lineUp(line: Member[]): Member[] {
    let count = 0;
    for (let at = 0; at < this.ranks.length; at++) {
      count = lineUpFamily(this.added[this.ranks[at]], line, count);
    }
    return line;
  }
}

/** Writes a member and all that is attached to it into `line` from `start`, and returns where they end. */
function lineUpFamily<Member extends Sortable<Member>>(
  member: Member,
  line: Member[],
  start: number,
): number {
  const { children } = member;
  const count = children === undefined ? 0 : children.length;
  let end = start;
  let isPlaced = false;
  // A family is small, so picking the next lowest each time is quick, and allocates nothing.
  for (let placed = 0, last = -1; children !== undefined && placed < count; placed++) {
    last = nextByZ(children, last);
    if (!isPlaced && children[last].z >= 0) {
      line[end++] = member;
      isPlaced = true;
    }
    end = lineUpFamily(children[last], line, end);
  }
  if (!isPlaced) {
    line[end++] = member;
  }
  return end;
}

/** The index of the member that follows the one at `last`, by `z` and then by index. */
function nextByZ(members: readonly { readonly z: number }[], last: number): number {
  let next = -1;
  for (let index = 0; index < members.length; index++) {
    const { z } = members[index];
    const isLater = last < 0 || z > members[last].z || (z === members[last].z && index > last);
    if (isLater && (next < 0 || z < members[next].z)) {
      next = index;
    }
  }
  return next;
}
