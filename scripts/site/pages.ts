import { cpSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { posix } from "node:path";
import { fileURLToPath } from "node:url";
import highlighter from "highlight.js";
import { Marked, type Token } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";

const HOME = "README.md";
/** These are copied. Any other file becomes a page. */
const BINARY = /\.(png|gif|webp|glb|celz|aseprite)$/;
const STYLES = {
  "site.css": new URL("site.css", import.meta.url),
  "code.css": new URL(import.meta.resolve("highlight.js/styles/github-dark.css")),
};
const SITE_LINKS = [
  ["Reference", "docs/reference/README.md"],
  ["Live examples", "examples/web/index.html"],
  ["Open the studio", "studio/index.html"],
];

/** Writes the README as the site's home, and each file that can be reached from it by links. */
export function writePages(root: string, site: string): void {
  const read = (file: string): string => readFileSync(posix.join(root, file), "utf8");
  const manual = [...(read(HOME).split("## Manual")[1] ?? "").matchAll(/\[([^\]]+)\]\((docs\/[^/)]+)\)/g)];
  const reached = new Set([HOME]);
  for (const file of reached) {
    if (BINARY.test(file)) {
      cpSync(posix.join(root, file), posix.join(site, file));
      continue;
    }
    const folder = posix.dirname(file);
    const linkTo = (target: string): string => posix.relative(`/${folder}`, `/${target}`);
    const follow = (href: string): string => {
      const [name, anchor] = href.split("#");
      if (name === "" || /^\w+:/.test(href)) {
        return href;
      }
      const target = posix.join(folder, name);
      if (statSync(posix.join(root, target)).isDirectory()) {
        throw new Error(`${file} links to the folder ${target}, which a site cannot show; link to a file`);
      }
      reached.add(target);
      return linkTo(addressOf(target)) + (anchor === undefined ? "" : `#${anchor}`);
    };
    const text = file.endsWith(".md")
      ? read(file)
      : `# ${file}\n\n~~~~~${posix.extname(file).slice(1)}\n${read(file)}\n~~~~~`;
    const item = (title: string, target: string): string =>
      `<a href="${linkTo(target)}"${target === addressOf(file) ? ' aria-current="page"' : ""}>${title}</a>`;
    const menu = [
      item("<b>Celwork</b>", addressOf(HOME)),
      ...manual.map(([, title, page]) => item(title, addressOf(page))),
      "<hr>",
      ...SITE_LINKS.map(([title, page]) => item(title, page.replace(/README\.md$/, "index.html"))),
    ];
    const body = toHtml(text, follow);
    const title = /<h1[^>]*>(.*)<\/h1>/.exec(body)?.[1].replace(/<[^>]*>/g, "");
    const page = posix.join(site, addressOf(file));
    mkdirSync(posix.dirname(page), { recursive: true });
    writeFileSync(
      page,
      `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${file === HOME ? "" : `${title ?? posix.basename(file)} – `}Celwork</title>
<link rel="icon" href="${linkTo("logo.svg")}">
${Object.keys(STYLES)
  .map((name) => `<link rel="stylesheet" href="${linkTo(name)}">`)
  .join("\n")}
<nav>${menu.join("\n")}</nav>
<main>${body}</main>
</html>`,
    );
  }
  for (const [name, source] of Object.entries(STYLES)) {
    cpSync(fileURLToPath(source), posix.join(site, name));
  }
  cpSync(posix.join(root, "studio/logo.svg"), posix.join(site, "logo.svg"));
}

function addressOf(file: string): string {
  if (BINARY.test(file)) {
    return file;
  }
  return `${file.replace(/(^|\/)README\.md$/, "$1index").replace(/\.md$/, "")}.html`;
}

/** `follow` gives the address on the site for each link and picture. */
function toHtml(markdown: string, follow: (href: string) => string): string {
  const walkTokens = (token: Token): void => {
    if (token.type === "link" || token.type === "image") {
      token.href = follow(token.href);
    } else if (token.type === "code") {
      const language = highlighter.getLanguage(token.lang ?? "") ? token.lang : "text";
      Object.assign(token, { text: highlighter.highlight(token.text, { language }).value, escaped: true });
    }
  };
  return new Marked(gfmHeadingId(), { walkTokens }).parse(markdown, { async: false });
}
