import { getNodeValue, type Node, parseTree } from "jsonc-parser";
import { describeFault, type Fault, throwFaults } from "../../base/errors.js";
import { decodeText, Lines } from "../../codecs/text.js";
import { fields } from "../../model/schema/parts.js";
import { Scope } from "../../model/scope.js";
import { baseName } from "../file-names.js";
import { checkCommentedJson } from "../json.js";
import { checkAcrossFields } from "./check-fields.js";
import { findNewField } from "./new-fields.js";
import { SIDECAR_ENTRIES, SIDECAR_VERSION, type SidecarSpec } from "./schema.js";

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
  /** The same, each with the way to its value. */
  readonly misfits: { readonly path: Path; readonly reason: string }[] = [];
  /** Whether the caller's options cut the art into other frames than the sidecar's own would. */
  isOverridden = false;
  private readonly root = Scope.root();
  /** By their places, as a `Scope` spells them. */
  private readonly nodes = new Map<string, Node>();
  private lines: Lines | undefined;

  /** The text must be sound JSON, but for comments. `read` checks that. */
  constructor(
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
      this.root.at("sidecar").fault(`is missing; start the file with "sidecar": 1, its version`);
    }
    this.spec = this.root.parse(sidecarSchema, json);
    checkAcrossFields(this, this.root);
    const newField = this.root.faults.length === 0 && this.spec.sidecar === 1 && findNewField(this.spec);
    if (newField) {
      this.root.at("sidecar").fault(`is 1, but ${newField} is new in version 2; change it to 2`);
    }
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
      this.misfits.push({ path, reason });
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
}
