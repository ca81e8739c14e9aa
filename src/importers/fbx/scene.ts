import {
  type FBXConnection,
  type FBXObjectMap,
  resolveConnections,
} from "@babylonjs/loaders/FBX/interpreter/connections.js";
import {
  extractPropertyTemplates,
  type FBXPropertyTemplateMap,
  getPropertyEntries,
} from "@babylonjs/loaders/FBX/interpreter/propertyTemplates.js";
import {
  type FBXDocument,
  type FBXNode,
  findChildByName,
  findDocumentNode,
} from "@babylonjs/loaders/FBX/types/fbxTypes.js";
import { CelworkError } from "../../base/errors.js";
import { groupBy } from "../../base/group-by.js";
import { quote } from "../../base/suggest.js";
import type { SourceFile } from "../../loader/source-file.js";
import { type Budget, kindOf } from "./document.js";

/** Records whose first value is a name. */
const NAMED = new Set(["Take", "Model", "Channel", "Shape", "ShadingModel"]);

export interface FbxObject {
  readonly id: number;
  readonly node: FBXNode;
  /** The property of the other object that the connection leads to, if it leads to one. */
  readonly propertyName?: string;
}

/** A file's objects, and the connections between them. */
export class FbxScene {
  readonly map: FBXObjectMap;
  readonly templates: FBXPropertyTemplateMap;
  private readonly byChild: Map<number, FBXConnection[]>;
  private readonly settings: Map<string, unknown>;

  constructor(
    readonly document: FBXDocument,
    readonly budget: Budget,
    readonly file: SourceFile,
  ) {
    const objects = findDocumentNode(document, "Objects");
    // Text that stops between two sections parses well.
    if (objects === undefined || findDocumentNode(document, "Connections") === undefined) {
      const reason = `it has no ${objects ? "Connections" : "Objects"} section, so the file is cut off; copy or export it again`;
      throw new CelworkError("malformed-file", reason);
    }
    checkNames(document.nodes, "");
    this.map = resolveConnections(document);
    this.templates = extractPropertyTemplates(document);
    this.byChild = groupBy(this.map.connections, ({ childId }) => childId);
    // 6.1 keeps them among the objects.
    const settings =
      findDocumentNode(document, "GlobalSettings") ?? findChildByName(objects, "GlobalSettings");
    this.settings = propertiesOf(settings);
  }

  /** A global setting, such as "UpAxis". */
  setting(name: string, usual: number): number {
    const value = this.settings.get(name);
    return typeof value === "number" ? value : usual;
  }

  /** The objects of one class, such as "Model", in the file's order. */
  all(type: string): FbxObject[] {
    const objects: FbxObject[] = [];
    this.map.objects.forEach((node, id) => {
      if (node.name === type) objects.push({ id, node });
    });
    return objects;
  }

  /** The objects of one class, and perhaps one subclass, that are connected to this one. */
  children(id: number, type: string, kind?: string): FbxObject[] {
    return this.select(this.map.childrenOf.get(id) ?? [], type, kind);
  }

  /** The objects of one class that this one is connected to. */
  parents(id: number, type: string): FbxObject[] {
    const links = this.connectionsFrom(id).map(({ parentId, propertyName }) => ({
      id: parentId,
      propertyName,
    }));
    return this.select(links, type);
  }

  connectionsFrom(id: number): FBXConnection[] {
    return this.byChild.get(id) ?? [];
  }

  private select(links: readonly Omit<FbxObject, "node">[], type: string, kind?: string): FbxObject[] {
    this.budget.spend("links", links.length);
    const objects: FbxObject[] = [];
    for (const { id, propertyName } of links) {
      const node = this.map.objects.get(id);
      if (node?.name === type && (kind === undefined || kindOf(node) === kind)) {
        objects.push({ id, node, propertyName });
      }
    }
    return objects;
  }
}

/** The library takes it on trust that a name is text. */
function checkNames(records: readonly FBXNode[], parent: string): void {
  for (const { name, properties, children } of records) {
    const texts =
      parent === "Objects" || (properties.length > 1 && properties[0].value === "ShadingModel")
        ? properties.slice(1, parent === "Objects" ? 3 : 5)
        : NAMED.has(name)
          ? properties.slice(0, 1)
          : undefined;
    if (texts?.some(({ value }) => typeof value !== "string")) {
      const reason = `a record ${quote(name)} in ${quote(parent)} has a name that is not text; export the file again`;
      throw new CelworkError("malformed-file", reason);
    }
    if (children.length > 0) {
      checkNames(children, name);
    }
  }
}

/** The first value of each of an object's own properties. */
export function propertiesOf(object: FBXNode | undefined): Map<string, unknown> {
  return new Map(getPropertyEntries(object).map(({ name, values }) => [name, values[0]]));
}
