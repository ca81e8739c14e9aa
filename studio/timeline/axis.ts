import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import { clamp } from "../state/clamp.js";
import { frameRate, roundStep, snapTime } from "./format-time.js";
import { HEAD_WIDTH, type Lane, TOP_HEIGHT } from "./lanes.js";

/** CSS pixels before time 0, and at least so many after the end. */
const LEAD = 10;
const TAIL = 120;
/** What is drawn reaches this far beyond the view, so that most scrolling draws nothing. */
const SPARE = 128;
const MOST_PIXELS_PER_MS = 20;
/** Browsers lay out nothing that is much wider. */
const MOST_WIDTH = 8e6;

/** The timeline's zoom, and the part of it that is in view. */
export class Axis {
  /** CSS pixels for a millisecond. */
  readonly scale = signal(1);
  readonly isFitted = signal(true);
  /** The size of the view, without the names and the ruler. */
  readonly width = signal(0);
  readonly height = signal(0);
  private readonly left = signal(0);
  private readonly top = signal(0);
  private element: HTMLElement | undefined;

  /** The times and the heights to draw. */
  readonly from = computed(() => Math.max(this.left.value - SPARE, 0) / this.scale.value);
  readonly to = computed(() => (this.left.value + this.width.value + 2 * SPARE) / this.scale.value);
  readonly above = computed(() => this.top.value - SPARE / 2);
  readonly below = computed(() => this.top.value + this.height.value + SPARE);
  readonly length = computed(() =>
    Math.min(Math.max(this.x(this.span.value) + TAIL, this.width.value), 2 * MOST_WIDTH),
  );

  constructor(private readonly span: ReadonlySignal<number>) {}

  /** Follows the element that scrolls, until the function that it gives is called. */
  attach(element: HTMLElement): () => void {
    const measure = (): void =>
      batch(() => {
        this.width.value = Math.max(element.clientWidth - HEAD_WIDTH, 2 * TAIL);
        this.height.value = element.clientHeight - TOP_HEIGHT;
        this.left.value = element.scrollLeft - (element.scrollLeft % SPARE);
        this.top.value = element.scrollTop - (element.scrollTop % (SPARE / 2));
      });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener("scroll", measure);
    this.element = element;
    measure();
    return () => {
      observer.disconnect();
      element.removeEventListener("scroll", measure);
    };
  }

  x(time: number): number {
    return LEAD + time * this.scale.value;
  }

  /** The box of something that lasts from one time to another, cut to what is drawn. */
  place(start: number, end: number): { left: number; width: number } {
    const [first, last] = [Math.max(start, this.from.value), Math.min(end, this.to.value)];
    return { left: this.x(first), width: Math.max(last - first, 0) * this.scale.value };
  }

  timeAt(clientX: number): number {
    const { element } = this;
    const origin = element ? element.getBoundingClientRect().left - element.scrollLeft : 0;
    return (clientX - origin - HEAD_WIDTH - LEAD) / this.scale.peek();
  }

  /** How far below the first lane's top a pointer is. */
  depthAt(clientY: number): number {
    const { element } = this;
    return clientY - TOP_HEIGHT - (element ? element.getBoundingClientRect().top - element.scrollTop : 0);
  }

  /** Rounds a dragged time to a frame or else to what the zoom can tell apart, or with Alt to a millisecond. */
  snap(time: number, { altKey }: Pick<MouseEvent, "altKey">): number {
    if (frameRate.peek() !== undefined && !altKey) {
      return snapTime(time);
    }
    const scale = this.scale.peek();
    const grid = altKey || scale > 8 ? 1 : Math.max(roundStep(2 / scale), 10);
    return Math.round(time / grid) * grid;
  }

  fit(): void {
    batch(() => {
      this.isFitted.value = true;
      this.scale.value = Math.min(this.fittingScale(), MOST_PIXELS_PER_MS);
    });
  }

  /** Fits again only once the end has left the view or shrunk into a corner, so that small edits move nothing. */
  keepFitted(): void {
    const share = this.scale.peek() / this.fittingScale();
    if (this.isFitted.peek() && (share < 0.4 || share > 1 + TAIL / this.width.peek())) {
      this.fit();
    }
  }

  /** Zooms so that a time stays where it is. */
  zoom(factor: number, time: number): void {
    const before = this.scale.peek();
    const most = Math.min(MOST_PIXELS_PER_MS, MOST_WIDTH / this.span.peek());
    const scale = Math.min(Math.max(before * factor, this.fittingScale() / 4), most);
    const left = (this.element?.scrollLeft ?? 0) + time * (scale - before);
    this.isFitted.value = false;
    this.scale.value = scale;
    // The element can scroll that far only once it has its new width.
    this.element?.style.setProperty("--length", `${this.length.peek()}px`);
    this.element?.scrollTo({ left });
    this.left.value = Math.max(left - (left % SPARE), 0);
  }

  revealTime(time: number): void {
    const { element } = this;
    const [x, width] = [LEAD + time * this.scale.peek(), this.width.peek()];
    // Asking where it is scrolled to would force a layout on each step.
    const left = this.left.peek();
    const isSurelyShown = this.length.peek() <= width || (x >= left + SPARE && x <= left + width);
    if (element && !isSurelyShown && (x < element.scrollLeft || x > element.scrollLeft + width)) {
      element.scrollTo({ left: x - width / 8 });
    }
  }

  /** `covered` is the height of what lies over the lanes at the top of the view. */
  revealLane({ top, height }: Pick<Lane, "top" | "height">, covered = 0): void {
    const { element } = this;
    element?.scrollTo({
      top: Math.min(Math.max(element.scrollTop, top + height - this.height.peek()), top - covered),
    });
  }

  /** Scrolls a little toward a pointer that a drag has taken out of the view. */
  scrollToward({ clientX, clientY }: MouseEvent, isAlsoDown: boolean): void {
    const { left = 0, top = 0, right = 0, bottom = 0 } = this.element?.getBoundingClientRect() ?? {};
    const beyond = (place: number, from: number, to: number): number => (place - clamp(place, from, to)) / 2;
    this.scrollBy(
      beyond(clientX, left + HEAD_WIDTH, right),
      isAlsoDown ? beyond(clientY, top + TOP_HEIGHT, bottom) : 0,
    );
  }

  scrollBy(left: number, top: number): void {
    this.element?.scrollBy(left, top);
  }

  private fittingScale(): number {
    return (Math.max(this.width.peek(), 2 * TAIL) - LEAD - TAIL - 1) / this.span.peek();
  }
}
