// @ts-check
// Usage: node run.mjs MODULE. Prints the table.
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
const loops = /** @type {Record<string, (len: number, count: number) => void>} */ (instance.exports);

const ENTRANTS = {
  rocca_s: "RoccaS",
  areion_256_opp: "Areion256Opp",
  chacha20_poly1305: "chacha20poly1305",
  aes_256_gcm: "aes-gcm AES-256-GCM",
};
const SIZES = [64, 1536, 16384];

/** @type {Record<string, number[]>} */
const best = Object.fromEntries(Object.keys(ENTRANTS).map((name) => [name, SIZES.map(() => Infinity)]));
for (let turn = 0; turn < 200; turn++) {
  SIZES.forEach((len, i) => {
    for (const name in ENTRANTS) {
      const count = Math.ceil(200_000 / (len + 500));
      const start = performance.now();
      loops[name](len, count);
      best[name][i] = Math.min(best[name][i], ((performance.now() - start) * 1e6) / count);
    }
  });
}

/** @type {(title: string, cells: string[]) => void} */
const row = (title, cells) => console.log(`| ${title} | ${cells.join(" | ")} |`);
console.log(`\n## WebAssembly\n\n### Encryption with simd128, under Node ${process.versions.node}\n`);
row("ns per message", ["64 B", "1536 B", "16 KiB"]);
console.log("|---|--:|--:|--:|");
for (const [name, title] of Object.entries(ENTRANTS)) row(title, best[name].map((time) => time.toFixed(0)));
const ratios = SIZES.map((_, i) => best.chacha20_poly1305[i] / best.rocca_s[i]);
row("**RoccaS against chacha20poly1305**", ratios.map((ratio) => `**${ratio.toFixed(2)}**`));
