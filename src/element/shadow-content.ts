const RULES = `
:host { display: inline-block; min-width: 0; min-height: 0; max-width: 100% }
:host([hidden]) { display: none }
canvas { display: block; width: 100%; height: 100%; object-fit: contain }
p { box-sizing: border-box; max-height: 100%; margin: 0; padding: 0.5em 0.75em; overflow: auto; overflow-wrap: anywhere;
  border: 1px solid; color: #8c1d18; background: #fff4f2; font: 0.8125rem/1.4 system-ui, sans-serif }`;

/** What an element looks like, to the eye and to a screen reader: nothing, a canvas or a failure. */
export class ShadowContent {
  private readonly root: ShadowRoot;
  private readonly internals: ElementInternals;
  private sizeRules = "";

  constructor(private readonly host: HTMLElement) {
    this.root = host.attachShadow({ mode: "open" });
    this.internals = host.attachInternals();
  }

  /** Always a new one, since a canvas can have only one kind of context. */
  showCanvas(): HTMLCanvasElement {
    const canvas = document.createElement("canvas");
    canvas.part.add("canvas");
    this.show(canvas);
    return canvas;
  }

  showFailure(message: string): void {
    const paragraph = document.createElement("p");
    paragraph.part.add("error");
    paragraph.textContent = message;
    this.show(paragraph);
  }

  clear(): void {
    this.show();
  }

  /** Lays the element out like an image of this size. Any CSS of the page's wins. */
  setSize(width: number, height: number): void {
    const size = `contain-intrinsic-size: ${width}px ${height}px; aspect-ratio: auto ${width}/${height}`;
    this.sizeRules = `:host { contain: size; ${size} }`;
    this.refresh();
  }

  /** Lets the keyboard reach its canvas. */
  setButton(isButton: boolean): void {
    const canvas = this.root.querySelector("canvas");
    if (isButton) {
      canvas?.setAttribute("tabindex", "0");
    } else {
      canvas?.removeAttribute("tabindex");
    }
    this.refresh();
  }

  refresh(): void {
    const { host, internals } = this;
    const alt = host.getAttribute("alt");
    const isLabelled = Boolean(alt) || host.matches("[aria-label], [aria-labelledby]");
    // What is within an image is not read out, so a failure needs another role.
    const role = this.root.querySelector("[tabindex]") ? "button" : isLabelled ? "img" : "none";
    internals.role = this.root.querySelector("p") ? "status" : role;
    internals.ariaLabel = alt || null;
    // A sheet belongs to one document. Unlike a <style>, it passes a strict content security policy.
    const view = host.ownerDocument.defaultView;
    if (view) {
      const sheet = new view.CSSStyleSheet();
      sheet.replaceSync(RULES + this.sizeRules);
      this.root.adoptedStyleSheets = [sheet];
    }
  }

  private show(...children: HTMLElement[]): void {
    this.root.replaceChildren(...children);
    this.sizeRules = "";
    this.refresh();
  }
}
