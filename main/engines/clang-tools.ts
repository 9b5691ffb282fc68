import { posix } from 'node:path';
import { type Finished, lastWords } from '../jobs/execute';
import { addTo } from '../lists';
import type { EngineInput, EngineOutput, Warning, Workshop } from './types';

export const MENTIONS_CUDA = /\bcu[A-Za-z]|\bCU|<<<|__(?:global|device|shared|constant)__|\bthrust\b|\bnv/;
export const MENTIONS_OPENACC = /(?:pragma\s+|\$|")acc\b|\bacc_[a-z]|openacc/i;

export function filesThat(mentions: RegExp, { texts }: EngineInput): string[] {
  return [...texts.keys()].filter((file) => mentions.test(texts.get(file)!));
}

export const copyOf = (workshop: Workshop, file: string): string => posix.join(workshop.folder, 'in', file);

/** Lays the project out for a tool that follows includes, and gives its `-I` flags. */
export function layOut({ texts, includeFolders }: EngineInput, workshop: Workshop): string[] {
  for (const [file, text] of texts) workshop.write(`in/${file}`, text);
  return includeFolders.map((folder) => `-I${posix.isAbsolute(folder) ? folder : copyOf(workshop, folder)}`);
}

/** The warnings and errors that Clang's tools print, by the source file that they are about. */
export function diagnosticsOf({ stdout, stderr }: Finished, workshop: Workshop): Map<string, Warning[]> {
  const found = new Map<string, Warning[]>();
  for (const said of `${stdout}\n${stderr}`.split('\n')) {
    const [, place, line, level, text] = /^(.*?):(\d+):\d+: (warning|error|fatal error): (.*)/.exec(said) ?? [];
    if (!place) continue;
    const file = posix.relative(copyOf(workshop, ''), posix.resolve(workshop.folder, place));
    const isLeft = level !== 'warning' || /unsupported|not supported/i.test(text);
    addTo(found, file, { line: Number(line), text, kind: isLeft ? 'left' : 'review' });
  }
  return found;
}

export function failure(result: Finished, kind: Warning['kind']): EngineOutput {
  return { warnings: [{ line: 1, text: `It failed on this file: ${lastWords(result, 1)}`, kind }] };
}
