import path from 'node:path';
import { fileURLToPath } from 'node:url';

/**
 * The path of a file in resources/. This module lies one folder below the package's root, and its bundled
 * copies two (dist/cli, dist/app). Compilers read these files, so a packaged app keeps them outside its archive.
 */
export function resourcePath(...parts: string[]): string {
  const folder = path.dirname(fileURLToPath(import.meta.url));
  const root = path.resolve(folder, import.meta.url.endsWith('.ts') ? '..' : '../..');
  return path.join(root.replace(/\.asar$/, '.asar.unpacked'), 'resources', ...parts);
}
