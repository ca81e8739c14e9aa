import { getNodeValue, type Node, parseTree } from "jsonc-parser";
import { describeFault, type Fault, throwFaults } from "../../base/errors.js";
import { quote } from "../../base/suggest.js";
import { decodeText, Lines } from "../../codecs/text.js";
import { fields } from "../../model/schema/parts.js";
import { Scope } from "../../model/scope.js";
import { baseName } from "../file-names.js";
import { checkCommentedJson } from "../json.js";
import { parseKey } from "./frame-keys.js";
import { KEY_FORMS, SIDECAR_ENTRIES, SIDECAR_VERSION, type SidecarSpec } from "./schema.js";

/** The way from the top of a sidecar to one of its values. */
export type Path = readonly (string | number)[];

const sidecarSchema = /* @__PURE__ */ fields(SIDECAR_ENTRIES);

/** A sidecar that has been read and checked. It knows where each of its values stands in its text. */
export class Sidecar {
  readonly text: string;
  readonly tree: Node;
  readonly spec: SidecarSpec;
  /** What does not fit the art, each with its line and column. */
  readonly warnings: string[] = [];
  /** Whether the caller's options cut the art into other frames than the sidecar's own would. */
  isOverridden = false;
  private readonly root = Scope.root();
  /** By their places, as a `Scope` spells them. */
  private readonly nodes = new Map<string, Node>();
  private lines: Lines | undefined;

  /** Use `read`. */
  private constructor(
    readonly location: string,
    readonly bytes: Uint8Array,
    text: string,
  ) {
    this.text = text;
    this.tree = parseTree(text, [], { allowTrailingComma: true }) as Node;
    this.index(this.tree, this.root);
    const json = getNodeValue(this.tree);
    if (typeof json?.sidecar === "number" && json.sidecar > SIDECAR_VERSION) {
      const reason = `the sidecar has version ${json.sidecar}, and this Celwork reads up to version ${SIDECAR_VERSION}`;
      this.fail([{ code: "unsupported-format", reason: `${reason}; upgrade Celwork`, place: "sidecar" }]);
    }
    if (json?.sidecar === undefined) {
      this.root
        .at("sidecar")
        .fault(`is missing; start the file with "sidecar": ${SIDECAR_VERSION}, its version`);
    }
    this.spec = this.root.parse(sidecarSchema, json);
    this.checkAcrossFields();
    this.fail(this.root.faults);
  }

  static async read(location: string, bytes: Uint8Array): Promise<Sidecar> {
    const text = decodeText(bytes);
    await checkCommentedJson(text);
    return new Sidecar(location, bytes, text);
  }

  nodeAt(path: Path): Node | undefined {
    return this.nodes.get(this.root.at(...path).place);
  }

  /** The names in an object, in the order of the file. An object of our own would put numbers first. */
  namesAt(path: Path): string[] {
    return (this.nodeAt(path)?.children ?? []).map((property) => property.children?.[0].value);
  }

  warn(path: Path, reason: string): void {
    if (this.warnings.length < 1000) {
      const place = this.locate(this.root.at(...path).place);
      this.warnings.push(describeFault({ file: baseName(this.location), place, reason }));
    }
  }

  /** Throws faults whose places are fields of the sidecar, if there are any, each with its line and column. */
  fail(faults: readonly Fault[]): void {
    throwFaults(faults.map((fault) => this.place(fault)));
  }

  /** The same fault, in this file and with its line and column. */
  place(fault: Fault): Fault {
    return { ...fault, file: this.location, place: this.locate(fault.place ?? "") };
  }

  /** A field that is absent stands where the part that should hold it does. */
  locate(place: string): string {
    let end = place.length;
    while (!this.nodes.has(place.slice(0, end))) {
      end = Math.max(place.lastIndexOf(".", end - 1), place.lastIndexOf("[", end - 1), 0);
    }
    const node = this.nodes.get(place.slice(0, end)) as Node;
    this.lines ??= new Lines(this.text);
    const position = this.lines.placeAt((node.parent?.type === "property" ? node.parent : node).offset);
    return place === "" ? position : `${position}, ${place}`;
  }

  private index(node: Node, scope: Scope): void {
    this.nodes.set(scope.place, node);
    const names = new Set<string>();
    for (const [index, child] of (node.children ?? []).entries()) {
      const [key, value] = node.type === "object" ? (child.children as Node[]) : [{ value: index }, child];
      if (names.size === names.add(key.value).size) {
        scope.at(key.value).fault("is given twice; join the two");
      }
      this.index(value, scope.at(key.value));
    }
  }

  private checkAcrossFields(): void {
    const { root } = this;
    const isSpelt = (...path: Path): boolean => {
      // Other files may give any part as JSON text, in which names could not be rewritten.
      if (this.nodeAt(path)?.type === "string") root.at(...path).fault("must be an object, not text");
      return this.nodeAt(path)?.type === "object";
    };
    if (isSpelt("import") && this.nodeAt(["import", "cell"]) && this.nodeAt(["import", "grid"])) {
      root.at("import", "grid").fault('give either "cell" or "grid", not both');
    }
    isSpelt("machines");
    for (const name of isSpelt("clips") ? this.namesAt(["clips"]) : []) {
      const clip = ["clips", name];
      if (name === "") {
        root.at(...clip).fault("a clip's name must not be empty");
      }
      if (
        isSpelt(...clip) &&
        this.nodeAt([...clip, "once"])?.value === false &&
        this.nodeAt([...clip, "next"])
      ) {
        root.at(...clip, "next").fault('is never reached, since "once" is false; remove one of the two');
      }
      for (const key of isSpelt(...clip, "frames") ? this.namesAt([...clip, "frames"]) : []) {
        if (parseKey(key) === undefined) {
          root.at(...clip, "frames", key).fault(`the name must be ${KEY_FORMS}, not ${quote(key)}`);
        }
      }
    }
  }
}
