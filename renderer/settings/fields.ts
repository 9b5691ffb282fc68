// How each kind of setting is written in a text box, and read back. An empty box means that the setting is absent.
import { parse, quote } from 'shell-quote';

export interface Field {
  /** Dots lead into nested objects. */
  path: string;
  label: string;
  kind?: keyof typeof KINDS;
  /** An example, or what happens when the box is empty. */
  hint?: string;
  /** Values with their labels, which make the box a list to pick from. */
  choices?: Record<string, string>;
  shown?(record: object): boolean;
  /** Starts a new part of the form. */
  heading?: string;
}

interface Kind {
  multiline?: true;
  write(value: never): string;
  read(text: string): unknown;
}

const linesOf = (text: string): string[] => text.split('\n').filter((line) => line.trim());

function numberOf(text: string): number {
  if (!Number.isFinite(Number(text))) throw new Error(`"${text.trim()}" is not a number.`);
  return Number(text);
}

function wordsOf(text: string): string[] {
  return parse(text, (name) => `$${name}`).map((word) => {
    if (typeof word === 'string') return word;
    if ('pattern' in word) return word.pattern;
    throw new Error('These are arguments, not a shell command. Put quotes round ; | < > & and #.');
  });
}

function pairOf(line: string): [string, string] {
  const at = line.indexOf('=');
  if (at < 1) throw new Error(`"${line}" is not of the form NAME=VALUE.`);
  return [line.slice(0, at).trim(), line.slice(at + 1)];
}

interface Tolerance {
  pattern: string;
  relative?: number;
  absolute?: number;
}

function toleranceOf(line: string): Tolerance {
  const [, relative, absolute, pattern] = /^\s*(\S+)\s+(\S+)\s+(.+)$/.exec(line) ?? [];
  if (!pattern) throw new Error(`"${line}" is not of the form RELATIVE ABSOLUTE PATTERN.`);
  const amount = (text: string): number | undefined => (text === '-' ? undefined : numberOf(text));
  return { pattern, relative: amount(relative), absolute: amount(absolute) };
}

export const KINDS = {
  text: { write: (text: string) => text, read: (text) => text.trim() },
  number: { write: String, read: numberOf },
  flag: { write: String, read: Boolean },
  words: {
    write: (words: string[]) => words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : quote([word]))).join(' '),
    read: wordsOf,
  },
  lines: { multiline: true, write: (lines: string[]) => lines.join('\n'), read: linesOf },
  pairs: {
    multiline: true,
    write: (pairs: Record<string, string>) =>
      Object.entries(pairs)
        .map((pair) => pair.join('='))
        .join('\n'),
    read: (text) => Object.fromEntries(linesOf(text).map(pairOf)),
  },
  tolerances: {
    multiline: true,
    write: (list: Tolerance[]) =>
      list.map((one) => `${one.relative ?? '-'} ${one.absolute ?? '-'} ${one.pattern}`).join('\n'),
    read: (text) => linesOf(text).map(toleranceOf),
  },
} satisfies Record<string, Kind>;

export const kindOf = (field: Field): Kind => KINDS[field.kind ?? 'text'];

export function valueAt(record: object, path: string): unknown {
  return path.split('.').reduce<unknown>((value, key) => (value as Record<string, unknown>)?.[key], record);
}

/** A copy with one value set or removed. A nested object that is left empty goes too. */
export function withValue<Value extends object>(record: Value, path: string, value: unknown): Value {
  const [key, ...rest] = path.split('.');
  const { [key]: old = {}, ...others } = record as Record<string, object>;
  const inner = rest.length > 0 ? withValue(old, rest.join('.'), value) : value;
  const absent = inner === undefined || (rest.length > 0 && Object.keys(inner as object).length === 0);
  return (absent ? others : { ...record, [key]: inner }) as Value;
}
