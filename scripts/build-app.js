// Bundles the desktop app into dist/app: main process, worker, preload script and page.
import { rm } from 'node:fs/promises';
import path from 'node:path';
import { build } from 'esbuild';

const root = path.resolve(import.meta.dirname, '..');
const shared = {
  absWorkingDir: root,
  bundle: true,
  minify: true,
  outdir: 'dist/app',
  logLevel: 'warning',
  define: { 'process.env.NODE_ENV': '"production"' },
};

const bundles = [
  {
    ...shared,
    entryPoints: { main: 'main/app/main.ts', worker: 'main/app/worker/index.ts' },
    platform: 'node',
    format: 'esm',
    splitting: true,
    keepNames: true,
    external: ['electron', 'node-pty', '@parcel/watcher'],
    // Bundled CommonJS libraries require Node's own modules.
    banner: { js: "import{createRequire as _cr}from'node:module';const require=_cr(import.meta.url);" },
  },
  {
    ...shared,
    entryPoints: { preload: 'preload/index.ts' },
    // A sandboxed preload script cannot be a module.
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
    external: ['electron'],
  },
  {
    ...shared,
    entryPoints: { renderer: 'renderer/index.tsx', index: 'renderer/index.html' },
    outdir: 'dist/app/renderer',
    format: 'esm',
    splitting: true,
    loader: { '.html': 'copy', '.woff2': 'file', '.svg': 'dataurl' },
  },
];

export async function buildApp() {
  await rm(path.join(root, shared.outdir), { recursive: true, force: true });
  await Promise.all(bundles.map((options) => build(options)));
}
