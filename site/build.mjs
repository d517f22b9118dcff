// Builds site/src into site/conquest_site/static. Each directory's main.ts, main.tsx or main.css is an entry point.
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const SITE = dirname(fileURLToPath(import.meta.url));
const STATIC = join(SITE, "conquest_site/static");
const HASHED = join(STATIC, "hashed");
const MANIFEST = join(STATIC, "manifest.json");
// A concurrent build may be about to list files that this build does not know, so recent files are not deleted.
const STALE_FILE_AGE_MS = 60_000;
// Nearly every page loads these files of site/public. Under a hashed name, a browser need not revalidate them.
const HASHED_PUBLIC_FILES = ["favicon.svg", "icons.svg"];

// esbuild would put a lazy module's styles in its entry's stylesheet. A *.lazy.css is inlined in the module instead.
const lazyStylesPlugin = {
  name: "lazy-styles",
  setup(plugin) {
    plugin.onLoad({ filter: /\.lazy\.css$/ }, async ({ path }) => {
      const { outputFiles } = await build({ entryPoints: [path], bundle: true, minify: true, write: false });
      const contents = `const sheet = new CSSStyleSheet();
        sheet.replaceSync(${JSON.stringify(outputFiles[0].text)});
        document.adoptedStyleSheets.push(sheet);`;
      return { contents, loader: "js" };
    });
  },
};

// esbuild makes one chunk for each set of lazy modules that share code, and small chunks compress badly.
// Making every lazy module import the entry puts all of the entry's code in a single chunk.
const createSingleChunkPlugin = (source) => ({
  name: "single-chunk",
  setup(plugin) {
    plugin.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
      kind === "dynamic-import" ? { namespace: "lazy", path: relative(SITE, join(resolveDir, path)) } : undefined,
    );
    plugin.onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({
      contents: `import "./${source}"; export * from ${JSON.stringify(`./${path}`)};`,
      resolveDir: SITE,
    }));
  },
});

const COMMON_OPTIONS = {
  absWorkingDir: SITE,
  bundle: true,
  minify: true,
  charset: "utf8",
  target: "es2022",
  // Calls of `h` compress better than those of the automatic runtime, which tsconfig.json selects for type checking.
  tsconfigRaw: { compilerOptions: { verbatimModuleSyntax: true, useDefineForClassFields: false } },
  jsxFactory: "jsxFactory",
  jsxFragment: "jsxFragment",
  inject: ["src/lib/jsx-factory.ts"],
  legalComments: "none",
  write: false,
  metafile: true,
};

async function writeAtomically(path, contents) {
  await mkdir(dirname(path), { recursive: true });
  const temporaryPath = `${path}.${process.pid}.tmp`;
  await writeFile(temporaryPath, contents);
  await rename(temporaryPath, path);
}

const toStaticPath = (output) => relative(STATIC, join(SITE, output)).replaceAll("\\", "/");

/** Returns the chunks that `output` imports statically, directly or transitively. */
function listChunks(outputs, output) {
  const direct = outputs[output].imports.filter(({ kind }) => kind === "import-statement").map(({ path }) => path);
  return [...new Set(direct.flatMap((chunk) => [chunk, ...listChunks(outputs, chunk)]))];
}

/** Builds an entry and returns its manifest items: for each name, its own file and then its imported chunks. */
async function buildEntry(name, source) {
  const options =
    name === "service-worker"
      ? { outfile: join(STATIC, "sw.js") }
      : { outdir: HASHED, format: "esm", splitting: true, entryNames: `${name}-[hash]`, chunkNames: "[hash]" };
  const plugins = [lazyStylesPlugin, createSingleChunkPlugin(source)];
  const { outputFiles, metafile } = await build({
    ...COMMON_OPTIONS,
    ...options,
    plugins,
    define: { ICONS_URL: JSON.stringify(`/static/${manifest["icons.svg"][0]}`) },
    entryPoints: [source],
  });
  const [main, { cssBundle }] = Object.entries(metafile.outputs).find(([, { entryPoint }]) => entryPoint === source);
  // Each lazy module gets a copy of the entry's stylesheet, which no page links.
  const isUsed = ({ path }) => !path.endsWith(".css") || path === join(SITE, cssBundle ?? main);
  for (const file of outputFiles.filter(isUsed)) await writeAtomically(file.path, file.contents);
  if (source.endsWith(".css")) return { [`${name}.css`]: [toStaticPath(main)] };
  return {
    [`${name}.js`]: [main, ...listChunks(metafile.outputs, main)].map(toStaticPath),
    ...(cssBundle && { [`${name}.css`]: [toStaticPath(cssBundle)] }),
  };
}

async function listFiles(directory) {
  const entries = await readdir(directory, { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath ?? entry.path, entry.name));
}

/** Maps each entry's name to its source: `src/pages/daily/marco/main.tsx` is `daily-marco`. */
async function findEntries() {
  const entries = new Map();
  // In sorted order main.css comes first, so a script in the same directory replaces it.
  for (const path of (await listFiles(join(SITE, "src"))).sort()) {
    const source = relative(SITE, path).replaceAll("\\", "/");
    const directory = source.match(/^src\/(?:games\/|pages\/)?(.+)\/main\.(?:tsx?|css)$/)?.[1];
    if (directory) entries.set(directory.replaceAll("/", "-"), source);
  }
  return entries;
}

async function copyPublicFiles() {
  for (const path of await listFiles(join(SITE, "public"))) {
    await writeAtomically(join(STATIC, relative(join(SITE, "public"), path)), await readFile(path));
  }
}

/** Copies each of `HASHED_PUBLIC_FILES` to a hashed name, and returns their manifest items. */
async function copyHashedPublicFiles() {
  const items = {};
  for (const name of HASHED_PUBLIC_FILES) {
    const contents = await readFile(join(SITE, "public", name));
    const path = `hashed/${name.replace(".", `-${createHash("sha256").update(contents).digest("hex").slice(0, 8)}.`)}`;
    await writeAtomically(join(STATIC, path), contents);
    items[name] = [path];
  }
  return items;
}

async function removeStaleFiles(startTime) {
  for (const path of await listFiles(STATIC)) {
    const stats = await stat(path).catch(() => null);
    if (stats && stats.mtimeMs < startTime - STALE_FILE_AGE_MS) await rm(path, { force: true });
  }
}

const startTime = Date.now();
const manifest = await copyHashedPublicFiles();
const failedEntries = [];
for (const [name, source] of await findEntries()) {
  try {
    Object.assign(manifest, await buildEntry(name, source));
  } catch (error) {
    if (!error.errors) throw error;
    failedEntries.push(`site/${source}`);
  }
}
await copyPublicFiles();

if (failedEntries.length === 0) {
  await writeAtomically(MANIFEST, JSON.stringify(manifest, null, 2));
  await removeStaleFiles(startTime);
} else {
  // Merge with the previous manifest, so that a failed entry keeps its last successful build.
  const previous = existsSync(MANIFEST) ? JSON.parse(await readFile(MANIFEST, "utf8")) : {};
  await writeAtomically(MANIFEST, JSON.stringify({ ...previous, ...manifest }, null, 2));
  console.error(`Could not build ${failedEntries.join(", ")}. Every other entry was built.`);
  process.exitCode = 1;
}
