import { posix } from 'node:path';
import type { Project } from '../types';
import type { FilePort } from './port';

export const RUNTIME = 'hip/hip_runtime.h';
const FOLDER = 'portwright';

/** Support headers are named without a folder, and are the only headers that end in `.hpp` so. */
export const isSupport = (header: string): boolean => /^\w+\.hpp$/.test(header);

/** What follows `#include` in a file. */
export function includeOperand({ file }: FilePort, header: string): string {
  if (!isSupport(header)) return `<${header}>`;
  return `"${posix.relative(posix.dirname(`/${file.path}`), `/${FOLDER}/${header}`)}"`;
}

/** The given support headers and those that they include, by their paths in the port. */
export function supportFiles(project: Project, headers: Iterable<string>): Map<string, string> {
  const wanted = new Set([...headers].filter(isSupport));
  const files = new Map<string, string>();
  for (const header of wanted) {
    const text = project.readResource(`hip/${header}`);
    files.set(`${FOLDER}/${header}`, text);
    for (const [, included] of text.matchAll(/^#include "(.+)"/gm)) wanted.add(included);
  }
  return files;
}
