// Loaded into the server before it starts. While the file that FAILING_DISK names exists, writes fail with the code in it.
import fs from "node:fs";
import { open } from "node:fs/promises";
import { syncBuiltinESMExports } from "node:module";

const codeNow = () =>
  fs.existsSync(process.env.FAILING_DISK) ? fs.readFileSync(process.env.FAILING_DISK, "utf8") : "";
const failure = (code) => Object.assign(new Error(code), { code });

const handle = await open(process.execPath);
const handles = Object.getPrototypeOf(handle);
await handle.close();
const { writeFile } = handles;
// A disk fills up halfway through a file.
handles.writeFile = async function (bytes) {
  const isFull = codeNow() === "ENOSPC";
  await writeFile.call(this, isFull ? bytes.subarray(0, bytes.length >> 1) : bytes);
  if (isFull) throw failure("ENOSPC");
};

// In a read-only folder, nothing can be made at all.
for (const name of ["mkdirSync", "mkdtempSync"]) {
  const make = fs[name];
  fs[name] = (...args) => {
    if (codeNow() === "EACCES") throw failure("EACCES");
    return make(...args);
  };
}
syncBuiltinESMExports();
