import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** A folder for new work that is not taken yet: ~/Portwright/NAME, then NAME-2. */
export function freshFolder(name: string, parent = path.join(os.homedir(), 'Portwright')): string {
  for (let number = 1; ; number++) {
    const folder = path.join(parent, number === 1 ? name : `${name}-${number}`);
    if (!fs.existsSync(folder)) return folder;
  }
}

/** People pick the folder that should hold their new work as often as an empty one made for it. */
export function folderFor(name: string, chosen: string): string {
  return fs.readdirSync(chosen).length > 0 ? freshFolder(name, chosen) : chosen;
}
