import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { Diagnostic } from './types';

const MOST = 500;
const LONGEST_LINE = 4000;

const PLACE = String.raw`(?<file>\S.*?)(?::(?<line>\d+)(?::(?<column>\d+))?|\((?<inBrackets>\d+)(?:,\d+)?\)):`;
/** GCC, Clang, Flang and icpx; and, with the line in brackets, nvcc and ifx. */
const COMPILER = new RegExp(
  String.raw`^${PLACE} (?:fatal |catastrophic )?(?<severity>error|warning|note)(?: #[\w-]+)?: (?<message>.*)`,
);
/** gfortran gives the place, then the source, then the message. */
const PLACE_ALONE = new RegExp(`^${PLACE}$`);
const GFORTRAN = /^(?:Fatal )?(Error|Warning): (.*)/;
/** Where a template was used, or a header included, on the way to an error in a library. */
const ON_THE_WAY = new RegExp(String.raw`^${PLACE}\s+required from`);
const MAKE = new RegExp(String.raw`^${PLACE} \*\*\* (?<message>.*?)\.?\s+Stop\.`);
const CMAKE = /^CMake Error(?: at (?<file>.+?):(?<line>\d+) \(\w+\))?:\s*(?<message>.*)/;
const NO_PLACE = [
  /(undefined reference to .*|multiple definition of .*|undefined symbol: .*|cannot find -l.*)/,
  /^[\w+.-]+\s*(?::\s*(?:fatal )?error| fatal\s*): (?!linker command failed|ld returned)(.*)/,
  /^g?make(?:\[\d+\])?: (?:\*\*\* )?(No rule to make target .*|.*: (?:No such file or directory|Command not found))$/,
  /^\/bin\/sh: (?:line )?\d+: (.*: (?:command )?not found)/,
  /^portwright: \d+: exec: (.*: not found)/,
];

/** If the line is Make's word that it enters or leaves a folder, `folders` follows. */
export function changeOfFolder(line: string, folders: string[]): boolean {
  const [, way, folder] = /^g?make(?:\[\d+\])?: (Entering|Leaving) directory ['`](.*)'/.exec(line) ?? [];
  if (way === 'Entering') folders.push(folder);
  else if (way && folders.length > 1) folders.pop();
  return Boolean(way);
}

/** Errors and warnings in a build's output. `cwd` is where relative paths start, and paths below `root` become relative. */
export function parseDiagnostics(output: string, root: string, cwd: string): Diagnostic[] {
  const folders = [cwd];
  const place = (groups: Record<string, string | undefined> = {}): Partial<Diagnostic> => {
    if (!groups.file) return {};
    const file = path.posix.resolve(folders.at(-1)!, groups.file);
    return {
      file: file.startsWith(`${root}/`) ? file.slice(root.length + 1) : file,
      line: Number(groups.line ?? groups.inBrackets),
      column: groups.column ? Number(groups.column) : undefined,
    };
  };
  const isOwn = ({ file }: Partial<Diagnostic>): boolean => Boolean(file) && !/^(\/|portwright\/)/.test(file!);

  const found: Diagnostic[] = [];
  let earlier: Partial<Diagnostic> = {};
  const lines = stripVTControlCharacters(output)
    .split(/\r?\n/)
    .map((line) => line.slice(0, LONGEST_LINE));
  lines.forEach((line, index) => {
    if (changeOfFolder(line, folders)) return;
    let match: RegExpExecArray | null | undefined;
    if ((match = COMPILER.exec(line))) {
      const { severity, message } = match.groups!;
      const here = place(match.groups);
      const last = found.at(-1);
      // An error inside a library's header is shown where the project's own code led to it.
      if (severity !== 'note')
        found.push({ severity: severity as 'error', message, ...(!isOwn(here) && isOwn(earlier) ? earlier : here) });
      else if (last?.severity === 'error' && last.file && !isOwn(last) && isOwn(here)) Object.assign(last, here);
      earlier = {};
    } else if ((match = PLACE_ALONE.exec(line) ?? ON_THE_WAY.exec(line))) {
      earlier = place(match.groups);
    } else if ((match = GFORTRAN.exec(line))) {
      found.push({ severity: match[1] === 'Error' ? 'error' : 'warning', message: match[2], ...earlier });
    } else if ((match = MAKE.exec(line) ?? CMAKE.exec(line))) {
      const indented = /^\n*((?: {2}.*\n)+)/.exec(`${lines.slice(index + 1, index + 8).join('\n')}\n`)?.[1] ?? '';
      const message = `${match.groups!.message} ${line.startsWith('CMake') ? indented : ''}`
        .replace(/\s+/g, ' ')
        .trim();
      found.push({ severity: 'error', message, ...place(match.groups) });
    } else if ((match = NO_PLACE.map((pattern) => pattern.exec(line)).find(Boolean))) {
      found.push({ severity: 'error', message: match[1] });
    }
  });
  // A SYCL or CUDA compiler reads each file twice, for the device and for the host.
  const distinct = [...new Map(found.map((one) => [JSON.stringify(one), one])).values()];
  return distinct.sort((a, b) => Number(a.severity !== 'error') - Number(b.severity !== 'error')).slice(0, MOST);
}

export function describeDiagnostic({ file, line, message }: Diagnostic): string {
  return file ? `${file}:${line}: ${message}` : message;
}
