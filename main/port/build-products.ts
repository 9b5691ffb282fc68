import fs from 'node:fs';
import path from 'node:path';

const CMAKE_LEFTOVERS = new Set(['CMakeCache.txt', 'cmake_install.cmake']);

function isElf(file: string): boolean {
  const opening = Buffer.alloc(4);
  try {
    const descriptor = fs.openSync(file, 'r');
    fs.readSync(descriptor, opening);
    fs.closeSync(descriptor);
  } catch {
    return false;
  }
  return opening.toString('latin1') === '\x7fELF';
}

/** What an earlier build of the original left behind. Mirrored, it would pass for the port's own, and be linked or run. */
export function isBuildProduct(file: string, neighbours: ReadonlySet<string>): boolean {
  const { base, ext } = path.parse(file);
  if (ext === '.d' || ext === '.mod') return neighbours.has(`${file.slice(0, -ext.length)}.o`);
  return CMAKE_LEFTOVERS.has(base) || (/^(?:|\.o|\.obj|\.out|\.x|\.exe|\.bin)$/.test(ext) && isElf(file));
}
