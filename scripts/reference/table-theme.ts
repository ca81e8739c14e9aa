// The plugin's own theme gives each method and accessor several headings. This one gives it a row.
import {
  type Comment,
  type DeclarationReflection,
  type ProjectReflection,
  ReferenceReflection,
  type Reflection,
  ReflectionKind,
  type SignatureReflection,
  type SomeType,
} from "typedoc";
import { type MarkdownPageEvent, MarkdownTheme, MarkdownThemeContext } from "typedoc-plugin-markdown";
import { code, NOTICE, paragraphs, table } from "./markdown.js";
import { commentOf, isComputed, listedBases, namedIn, ownMembers, typesOf, unexported } from "./members.js";

const INTRODUCTION = `Times are milliseconds. In 2D, lengths are pixels, y points down, and angles are degrees clockwise. In 3D, y points up,
rotations are quaternions, and matrices have 16 numbers in column-major order. [The reference](../README.md) has the rules that span several members.`;

export class TableTheme extends MarkdownTheme {
  override getRenderContext(page: MarkdownPageEvent<Reflection>): MarkdownThemeContext {
    return new TableContext(this, page, this.application.options);
  }
}

const specifierOf = ({ name }: Reflection): string => (name === "celwork" ? name : `celwork/${name}`);

class TableContext extends MarkdownThemeContext {
  constructor(...parts: ConstructorParameters<typeof MarkdownThemeContext>) {
    super(...parts);
    this.templates.reflection = ({ model }) =>
      paragraphs(NOTICE, model.isProject() ? this.indexPage(model) : this.modulePage(model));
  }

  private indexPage({ children = [] }: ProjectReflection): string {
    const rows = children.map((module) => [
      `[${code(specifierOf(module))}](${this.urlTo(module)})`,
      this.summary(module.comment),
    ]);
    return paragraphs("# API", INTRODUCTION, table(["Entry point", "Holds"], rows));
  }

  private modulePage(module: DeclarationReflection): string {
    const own = (module.children ?? []).filter((child) => !(child instanceof ReferenceReflection));
    const exported = own.filter((child) => !unexported.has(child));
    const values = ReflectionKind.Function | ReflectionKind.Class;
    const groups: [string, DeclarationReflection[]][] = [
      ["Functions", exported.filter((child) => child.kindOf(ReflectionKind.Function))],
      ["Classes", exported.filter((child) => child.kindOf(ReflectionKind.Class))],
      ["Types", exported.filter((child) => !child.kindOf(values))],
      ["Types that are not exported", own.filter((child) => unexported.has(child))],
    ];
    const shared = (module.children ?? []).filter((child) => child instanceof ReferenceReflection);
    const sharedLinks = shared.map((child) => this.link(child.getTargetReflectionDeep(), child.name));
    const links = (members: Reflection[]): string => members.map((member) => this.link(member)).join(", ");
    const filled = groups.filter(([, members]) => members.length > 0);
    return paragraphs(
      `# ${specifierOf(module)}`,
      this.summary(module.comment),
      ...filled
        .filter(([, [first]]) => exported.includes(first))
        .map(([title, members]) => `**${title}:** ${links(members)}`),
      shared.length > 0 ? `**Also exported here:** ${sharedLinks.join(", ")}` : "",
      ...filled.flatMap(([title, members]) => [
        `## ${title}`,
        ...members.map((member) => this.section(member)),
      ]),
    );
  }

  private section(model: DeclarationReflection): string {
    const heading = `### ${model.name}`;
    if (model.kindOf(ReflectionKind.Function)) {
      const overloads = (model.signatures ?? []).map((one) =>
        paragraphs(this.signature(model.name, one), this.prose(one.comment)),
      );
      return paragraphs(heading, ...overloads);
    }
    const bases = listedBases(model).map((base) =>
      base.name === model.name
        ? `${this.link(base)} in ${code(specifierOf(base.parent as Reflection))}`
        : this.link(base),
    );
    return paragraphs(
      heading,
      this.prose(commentOf(model)),
      this.definition(model),
      bases.length > 0 ? `It also has the members of ${bases.join(" and ")}.` : "",
      table(
        ["Member", "Description"],
        ownMembers(model).flatMap((member) => this.rows(member)),
      ),
    );
  }

  private definition(model: DeclarationReflection): string {
    const { type } = model;
    if (type === undefined || isComputed(model)) {
      return "";
    }
    if (type.type === "union" && type.elementSummaries) {
      const meanings = type.elementSummaries.map((parts) => this.helpers.getCommentParts(parts));
      return table(
        ["Value", "Means"],
        type.types.map((value, index) => [code(`${value}`), meanings[index]]),
      );
    }
    return paragraphs(
      this.linked(`${type}`, [type]),
      table(["Field", "Description"], this.fieldRows("", type)),
    );
  }

  private rows(member: DeclarationReflection): string[][] {
    const { name, flags, signatures, getSignature, setSignature } = member;
    const access = flags.isProtected ? "protected " : "";
    if (signatures) {
      const owner = member.parent?.name;
      const called = member.kindOf(ReflectionKind.Constructor)
        ? `new ${owner}`
        : `${flags.isStatic ? "static " : ""}${name}${flags.isOptional ? "?" : ""}`;
      // Of overloads, those with no comment are the DOM's.
      const described = signatures.filter(({ comment }) => comment);
      return (described.length > 0 ? described : signatures).map((one) => [
        this.signature(access + called, one),
        this.cell(one.comment ?? commentOf(member)),
      ]);
    }
    const type = member.type ?? getSignature?.type;
    // Nearly every field of an interface is read-only, so only a class's say so.
    const isFixed = getSignature
      ? !setSignature
      : flags.isReadonly && member.parent?.kindOf(ReflectionKind.Class);
    const text = `${access}${isFixed ? "readonly " : ""}${name}${flags.isOptional ? "?" : ""}: ${type}`;
    return [
      [this.linked(text, typesOf(member)), this.cell(commentOf(member))],
      ...this.fieldRows(`${name}.`, type),
    ];
  }

  /** For the fields of an inline object that have comments of their own. */
  private fieldRows(prefix: string, type: SomeType | undefined): string[][] {
    if (type?.type === "intersection" || type?.type === "union") {
      return type.types.flatMap((part) => this.fieldRows(prefix, part));
    }
    const fields = type?.type === "reflection" ? (type.declaration.children ?? []) : [];
    return fields.filter(commentOf).map((field) => [code(prefix + field.name), this.cell(commentOf(field))]);
  }

  private signature(name: string, signature: SignatureReflection): string {
    const parameters = (signature.parameters ?? []).map(
      ({ name, flags, defaultValue, type }) =>
        `${flags.isRest ? "..." : ""}${name}${flags.isOptional || defaultValue ? "?" : ""}: ${type}`,
    );
    const isSilent = name.startsWith("new ") || `${signature.type}` === "void";
    return this.linked(
      `${name}(${parameters.join(", ")})${isSilent ? "" : `: ${signature.type}`}`,
      typesOf(signature).slice(isSilent ? 1 : 0),
    );
  }

  /** As code, with a link on each of the package's own names in it. */
  private linked(text: string, types: readonly SomeType[]): string {
    const named = new Map(namedIn(types).map((target) => [target.name, target]));
    const pieces = named.size > 0 ? text.split(new RegExp(`\\b(${[...named.keys()].join("|")})\\b`)) : [text];
    return pieces
      .filter((piece) => piece !== "")
      .map((piece) => (named.has(piece) ? this.link(named.get(piece) as Reflection) : code(piece)))
      .join("");
  }

  private link(target: Reflection, text = target.name): string {
    const page = target.parent === this.page.model ? "" : this.urlTo(target.parent as Reflection);
    return `[${code(text)}](${page}#${target.name.toLowerCase()})`;
  }

  private summary(comment: Comment | undefined): string {
    return this.helpers.getCommentParts(comment?.summary ?? []);
  }

  private examples(comment: Comment | undefined): string[] {
    return (comment?.getTags("@example") ?? []).map(({ content }) => this.helpers.getCommentParts(content));
  }

  private prose(comment: Comment | undefined): string {
    return paragraphs(this.summary(comment), ...this.examples(comment));
  }

  /** A cell cannot hold a block of code, so an example becomes a span for each line. */
  private cell(comment: Comment | undefined): string {
    const lines = this.examples(comment).flatMap((example) => example.split("\n").slice(1, -1));
    return [
      this.summary(comment),
      ...lines.filter((line) => line !== "").map((line) => code(line.trim())),
    ].join("<br>");
  }
}
