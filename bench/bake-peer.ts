// The peer's process. Arguments: Chromium, the bundled page, the model, the job as JSON, and the PNG to write.
import { once } from "node:events";
import { createReadStream } from "node:fs";
import { writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { chromium } from "playwright-core";

const [executablePath, script, model, job, output] = process.argv.slice(2);
const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"];

const server = createServer(({ url }, response) => {
  if (url === "/page.js") {
    createReadStream(script).pipe(response.setHeader("content-type", "text/javascript"));
  } else if (url === "/model.glb") {
    createReadStream(model).pipe(response);
  } else {
    response.setHeader("content-type", "text/html").end("<!doctype html>");
  }
});
await once(server.listen(0, "127.0.0.1").unref(), "listening");

const browser = await chromium.launch({ executablePath, args });
try {
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  const start = performance.now();
  const png = await page.evaluate<string>(`import("/page.js").then((page) => page.drawSheet(${job}))`);
  await writeFile(output, png, "base64");
  // The milliseconds that remain for someone who has a page open already.
  console.log(performance.now() - start);
} finally {
  await browser.close();
}
