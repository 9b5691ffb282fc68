import { isUtf8 } from 'node:buffer';
import { stripVTControlCharacters } from 'node:util';
import type { Comparison } from '../build/settings-schema';
import { TimingColumns } from './timing-columns';
import { markTimings } from './timings';
import { isNumber, type Token, tokenize } from './tokens';
import type { SetAside } from './types';
import * as words from './vocabulary';

/** What is known about the run that printed a text. */
export interface Circumstances {
  /** Names and paths that differ between the two sides by nature. */
  deviceName?: string;
  program?: string;
  root?: string;
  args?: string[];
}

export interface Line {
  /** From 1. */
  number: number;
  text: string;
  tokens: Token[];
  /** `device` and `pattern` lines are not compared; of a `timing` line, all but the timings is. */
  aside?: SetAside['reason'];
  /** `result` shows that the program computed something. `prose` does only where a program prints nothing else. */
  worth: 'result' | 'prose' | 'none';
}

export function splitLines(bytes: Buffer): string[] {
  // PowerShell's `>` saves output as UTF-16.
  const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf16le' : isUtf8(bytes) ? 'utf8' : 'latin1';
  const text = bytes.toString(encoding).replace(/^\uFEFF/, '');
  return stripVTControlCharacters(text).split(/\r\n|\r|\n/);
}

export function matcher(patterns: string[] = []): (text: string) => boolean {
  const compiled = patterns.map((pattern) => new RegExp(pattern));
  return (text) => compiled.some((pattern) => pattern.test(text));
}

const LABELLED_RESULT = new RegExp(`${words.RESULT_WORD.source}[^,;:=]{0,20}(?:[:=]| is) *[-+.\\d]`);
const BARE_RESULT = new RegExp(`${words.RESULT_WORD.source} [-+.\\d]\\S* *$`, 'i');
const hasWords = (text: string): boolean => /\p{L}{2}|(?<![\d.])\p{L}|\ds/u.test(text);

function worthOf(text: string, tokens: Token[], args: string[]): Line['worth'] {
  const label = words.asLabel(text);
  if (words.VERDICT.test(text) || LABELLED_RESULT.test(label)) return 'result';
  if (words.BANNER.test(label)) return 'none';
  const numbers = tokens.filter(isNumber);
  if (!words.RESULT_WORD.test(label)) {
    const echoesArguments = numbers.length > 0 && numbers.every((number) => args.includes(number.text));
    if (
      echoesArguments ||
      (words.SETTING_WORD.test(label) && !/\b(?:iter\w*|step|block|thread) #?\d+\b.*\d/.test(label))
    )
      return 'none';
  }
  return numbers.length > 0 || /\d\w{3}|[:=] *\S/.test(text) ? 'result' : 'prose';
}

/** A timing line holds a result if it has a verdict, a value that is named as one, or a clause of results alone. */
function worthBesideTimings(text: string, tokens: Token[], args: string[]): Line['worth'] {
  if (words.VERDICT.test(text)) return 'result';
  const masked = tokens.map((token) => (token.kind === 'timing' ? '#' : token.text)).join(' ');
  if (LABELLED_RESULT.test(words.asLabel(masked))) return 'result';
  // In a table's row, whole numbers are mostly sizes.
  if (!hasWords(text)) return tokens.some(({ kind }) => kind === 'float') ? 'result' : 'none';
  const clauses = masked
    .replace(/\([^()]*\)/g, '')
    .split(/[,;|]/)
    .filter((clause) => !clause.includes('#') && (/[:=] [-.\d]/.test(clause) || BARE_RESULT.test(clause)));
  return clauses.some((clause) => worthOf(clause, tokenize(clause), args) === 'result') ? 'result' : 'none';
}

/** Only what identifies a device is left out; a result that is labelled with one is still compared. */
function describesDevice(text: string): boolean {
  const label = words.asLabel(text);
  if (words.VERDICT.test(text) || words.RESULT_WORD.test(label) || /\b(?:nan|inf)\b/.test(label)) return false;
  if (words.DEVICE_PROPERTY.test(label)) return true;
  const unnumbered = label.replace(/\b(?:device|gpu|rank|platform)\W{0,3}\d+(?![\d.])|^\W*\d+(?=[\]:])/g, 'device');
  const hasValue = tokenize(unnumbered.replace(/[\d.]+ ?[mg]i?b\b/g, '')).some(isNumber);
  return !hasValue && (words.DEVICE_LINE.test(label) || /<device>[^:=]*$/.test(label));
}

function withoutCircumstances(text: string, { deviceName, program, root }: Circumstances): string {
  let plain = text;
  if (program && plain.includes(`/${program}`)) {
    plain = plain.replace(/\S+/g, (word) => (word.replace(/\W+$/, '').endsWith(`/${program}`) ? '<program>' : word));
  }
  if (root) plain = plain.replaceAll(root, '<folder>');
  if (deviceName && deviceName !== 'CPU') plain = plain.replaceAll(deviceName, '<device>');
  return plain.replace(words.DEVICE_NAME, '<device>').replace(/<device>(?: <device>)+/g, '<device>');
}

/** The lines of a program's output that are not blank, each with what is to be compared of it. */
export function* readLines(lines: string[], comparison: Comparison, circumstances: Circumstances): Generator<Line> {
  const [ignored, kept] = [matcher(comparison.ignore), matcher(comparison.keep)];
  const { args = [] } = circumstances;
  const columns = new TimingColumns();
  for (const [index, text] of lines.entries()) {
    if (!/\S/.test(text)) continue;
    const line = { number: index + 1, text };
    if (kept(text)) {
      yield { ...line, tokens: tokenize(text), worth: 'result' };
      continue;
    }
    const wordy = hasWords(text);
    const named = wordy ? withoutCircumstances(text, circumstances) : text;
    const plain = named.replace(words.CLOCK_STAMP, '<date>');
    const tokens = tokenize(plain);
    if (wordy) markTimings(plain, tokens);
    const timed = tokens.some(({ kind }) => kind === 'timing');
    if (ignored(text) || (wordy && !timed && describesDevice(plain))) {
      yield { ...line, tokens: [], aside: ignored(text) ? 'pattern' : 'device', worth: 'none' };
      continue;
    }
    columns.mark(plain, tokens);
    if (plain !== named || tokens.some(({ kind }) => kind === 'timing')) {
      yield { ...line, tokens, aside: 'timing', worth: worthBesideTimings(plain, tokens, args) };
    } else {
      const worth = wordy ? worthOf(plain, tokens, args) : /\d/.test(plain) ? 'result' : 'none';
      yield { ...line, tokens, worth, aside: worth === 'none' ? 'banner' : undefined };
    }
  }
}
