import type { EditList } from '../edits';

/** A half-open range of a build file's text. */
export interface Range {
  start: number;
  end: number;
}

export interface Word extends Range {
  text: string;
}

export function unquote(word: string): string {
  return /^(["']).*\1$/s.test(word) ? word.slice(1, -1) : word;
}

/** A path as it is written in a text, which holds bytes. */
export function pathAsText(path: string): string {
  return Buffer.from(path).toString('latin1');
}

export function textAsPath(text: string): string {
  return /[\x80-\xff]/.test(text) ? Buffer.from(text, 'latin1').toString() : text;
}

/** Replaces a range; an empty replacement takes the spaces on one side with it. */
export function replaceWords(edits: EditList, text: string, range: Range, replacement: string, rule: string): void {
  let { start, end } = range;
  if (replacement === '') {
    while (text[start - 1] === ' ') start--;
    if (/["(\t\n]/.test(text[start - 1])) {
      start = range.start;
      // The next word may be dropped too, and will then take this space itself.
      while (text[end] === ' ' && text[end + 1] === ' ') end++;
    }
  }
  edits.replace(start, end, replacement, rule);
}

// `.cu.o` is an object's name or a suffix rule; `.cu.h` is some other file.
const CUDA_NAME = /(?<![^\s/\\"'(),:;=<>])[^\s/\\"'(),:;=<>]*?\.cu(?![\w+-]|\.(?!(?:o|obj|d)\b)\w)/gi;

/** Gives the `.cu` names and patterns in a range their extension in the port. */
export function renameSources(edits: EditList, text: string, range: Range, outputPath: (path: string) => string): void {
  for (const match of text.slice(range.start, range.end).matchAll(CUDA_NAME)) {
    const [name] = match;
    const dot = name.length - '.cu'.length;
    const renamed = outputPath(name);
    const start = range.start + match.index;
    if (renamed !== name) edits.replace(start + dot, start + name.length, renamed.slice(dot), 'build-file-name');
  }
}
