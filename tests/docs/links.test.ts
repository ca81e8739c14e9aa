import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { API, MANUAL, PAGES, REFERENCE, ROOT } from "./pages.js";

const proseOf = (file) => readFileSync(file, "utf8").replace(/^```.*?^```/gms, "");

/** As GitHub makes them from headings. */
const anchorsOf = (file) =>
  [...proseOf(file).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

const linksOf = (file) =>
  [...proseOf(file).matchAll(/\]\(([^)]+)\)/g)]
    .map(([, link]) => link)
    .filter((link) => !/^https?:/.test(link));

test.each([...PAGES, ...API])("each link of %s leads to a file and a heading", (page) => {
  const file = path.join(ROOT, page);
  const broken = linksOf(file).filter((link) => {
    const [name, anchor] = link.split("#");
    const target = name === "" ? file : path.join(file, "..", name);
    return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test("the README leads to every page of the manual, and the reference's index to each of its own", () => {
  expect(linksOf(path.join(ROOT, "README.md"))).toEqual(expect.arrayContaining(MANUAL.slice(1)));
  const names = REFERENCE.map((page) => path.basename(page)).filter((name) => name !== "README.md");
  expect(linksOf(path.join(ROOT, "docs/reference/README.md"))).toEqual(expect.arrayContaining(names));
});

test.each(API)("no two headings of %s have one anchor", (page) => {
  const anchors = anchorsOf(path.join(ROOT, page));
  expect(anchors.filter((anchor, index) => anchors.indexOf(anchor) !== index)).toEqual([]);
});

test("the manual has at most 12,000 words", () => {
  const text = MANUAL.map((page) => readFileSync(path.join(ROOT, page), "utf8")).join(" ");
  expect(text.trim().split(/\s+/).length).toBeLessThanOrEqual(12_000);
});
