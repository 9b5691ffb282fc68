import fs from 'node:fs';
import { buildOptionsIn } from '../scan/layout';
import { lineFinder } from '../translate/syntax/lines';
import type { Note } from '../translate/types';
import { portNote } from './notes';

const OLD_TOOLS = /^(?![ \t]*(?:#|dnl\b)).*?(-lcud\w+|-lcublas|-gencode|-arch[= ]sm_\d+|-fopenacc|-acc\b)/gm;

/** An autoconf file is a program, which a port leaves as it is. `file` is its path in the project. */
export function configureNotes(file: string, onDisk: string): Note[] {
  if (!/(?:^|\/)configure\.(?:ac|in)$/.test(file)) return [];
  const text = fs.readFileSync(onDisk, 'latin1');
  const lineOf = lineFinder(text);
  const options = buildOptionsIn(text).map(({ name, line }) => ({ subject: `It offers ${name}.`, line }));
  const flags = Array.from(text.matchAll(OLD_TOOLS), (match) => ({
    subject: `It uses ${match[1]}.`,
    line: lineOf(match.index),
  }));
  return [...options, ...flags].map(({ subject, line }) => ({ ...portNote('configure-gpu', file, subject), line }));
}
