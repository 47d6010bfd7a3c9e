// Bundles the table into the Python package. With --check, fails if the committed bundle is stale.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { build } from "esbuild";

const { outputFiles } = await build({
  entryPoints: [
    { in: "src/index.ts", out: "table" },
    { in: "src/styles/index.css", out: "table" },
  ],
  outdir: "../golf_widget/widget/static",
  bundle: true,
  minify: true,
  format: "esm",
  target: ["es2022", "chrome111", "firefox115", "safari16.4"],
  write: false,
});

for (const { path, text } of outputFiles) {
  if (!process.argv.includes("--check")) {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, text);
  } else if (text !== (await readFile(path, "utf8").catch(() => ""))) {
    console.error(`${path} is stale: run "make bundle" and commit it`);
    process.exitCode = 1;
  }
}
