import { readFile } from 'node:fs/promises';
import path from 'node:path';

// CodeMirror and xterm write style elements; nothing else is inline, and nothing comes from the network.
const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; font-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'";

const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.woff2': 'font/woff2',
};

/** Serves the renderer's bundle, which is one flat folder, and nothing else. */
export async function servePage(request: Request): Promise<Response> {
  const name = path.basename(new URL(request.url).pathname);
  try {
    return new Response(await readFile(path.join(import.meta.dirname, 'renderer', name)), {
      headers: { 'Content-Type': TYPES[path.extname(name)], 'Content-Security-Policy': POLICY },
    });
  } catch {
    return new Response(null, { status: 404 });
  }
}
