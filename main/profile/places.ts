import path from 'node:path';
import { Readable } from 'node:stream';
import type { Compiled } from '../build/compile';
import type { Project } from '../build/project';
import { demand } from '../jobs/execute';
import { shell } from '../jobs/shell-text';
import { isBelow } from '../translate/build-files/tree';
import { isCFamily, languageOf } from '../translate/languages';
import { lexC } from '../translate/syntax/c-lexer';
import { lineFinder } from '../translate/syntax/lines';
import { outlineOf } from '../translate/syntax/outline';
import type { Site } from './record';
import type { ProfileRow } from './types';

/** A line of the project's own code. */
export interface Place {
  file: string;
  line: number;
  inFunction: string;
}

const SUPPORT_HEADER = /(^|\/)portwright\//;

/** For each site, the lines of the project on its call stack, innermost first. */
export async function placesOf(
  { project, root, buildRoot, host, choice }: Compiled,
  sites: Site[],
): Promise<Place[][]> {
  const real = (await demand(host, `enter ${root}`, { argv: shell('pwd -P'), cwd: root })).toString().trimEnd();
  const ownFile = (file: string): string | undefined =>
    [buildRoot, real]
      .map((folder) => path.posix.relative(folder, file))
      .find((one) => project.code.has(one) && !SUPPORT_HEADER.test(one));

  const frames = sites.flatMap(({ stack }) => stack).filter(({ module }) => isBelow(real, module));
  const known = new Map<string, Place[]>();
  for (const module of new Set(frames.map((frame) => frame.module))) {
    const addresses = [...new Set(frames.filter((frame) => frame.module === module).map(({ address }) => address))];
    const argv = ['addr2line', '--addresses', '--functions', '--inlines', '--demangle', '-e', module];
    const input = Readable.from([`${addresses.join('\n')}\n`]);
    const command = { argv, env: choice.toolchain.env, mount: root };
    const text = (await demand(choice.toolchain.host, 'read the symbols', command, { input })).toString();
    for (const [index, block] of text
      .split(/^0x[\da-f]+\n/m)
      .slice(1)
      .entries()) {
      const places = [...block.matchAll(/(.*)\n(.*):(\d+|\?).*\n/g)].flatMap(([, inFunction, full, line]) => {
        const file = ownFile(full);
        return file && Number(line) > 0 ? [{ file, line: Number(line), inFunction }] : [];
      });
      known.set(`${addresses[index]} ${module}`, places);
    }
  }
  return sites.map(({ stack }) => stack.flatMap(({ address, module }) => known.get(`${address} ${module}`) ?? []));
}

/** Where the function of that name has its body. */
export function definitionOf({ code }: Project, name: string): ProfileRow['definition'] {
  for (const [file, text] of code) {
    if (!isCFamily(languageOf(file)) || SUPPORT_HEADER.test(file) || !text.includes(name)) continue;
    const tokens = lexC(text).code;
    const found = outlineOf(tokens).functions.find((one) => one.name === name && one.body >= 0);
    if (found) return { file, line: lineFinder(text)(tokens.start(found.nameIndex)) };
  }
  return undefined;
}
