// @ts-check
// Usage: node run.mjs MODULE FOLDER...
import { readFileSync, readdirSync } from "node:fs";

const [path, ...folders] = process.argv.slice(2);
const { instance } = await WebAssembly.instantiate(readFileSync(path));

/**
 * @typedef {object} Harness
 * @property {WebAssembly.Memory} memory
 * @property {(len: number) => number} reserve
 * @property {(text: number, len: number) => number} check
 * @property {() => void} check_formats
 */
const harness = /** @type {Harness} */ (instance.exports);

for (const folder of folders) {
  let cases = 0;
  for (const crate of readdirSync(folder)) {
    for (const file of readdirSync(`${folder}/${crate}`)) {
      const text = Buffer.from(`${crate}/${file.replace(".json", "")}\n${readFileSync(`${folder}/${crate}/${file}`)}`);
      const address = harness.reserve(text.length);
      new Uint8Array(harness.memory.buffer).set(text, address);
      try {
        cases += harness.check(address, text.length);
      } catch (cause) {
        throw new Error(`${folder}/${crate}/${file} failed`, { cause });
      }
    }
  }
  if (cases === 0) throw new Error(`no vector ran from ${folder}`);
  console.log(`${cases} cases passed from ${folder}`);
}
harness.check_formats();
console.log("serialized states match");
