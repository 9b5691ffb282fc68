import type { Comparison } from '../build/settings-schema';
import { type Circumstances, type Line, matcher, readLines, splitLines } from './lines';
import { areBothNoise, differInLastPlace, isWithin, type Tolerance, toleranceFor, valueOf } from './numbers';
import { isNumber, type Token } from './tokens';
import type { Difference, Excerpt, SetAside } from './types';
import { asLabel, ERROR_WORD } from './vocabulary';

export interface Text extends Circumstances {
  bytes: Buffer;
}

export interface Compared {
  difference?: Difference;
  setAside: SetAside[];
  /** Result lines and numbers that agreed. */
  lines: number;
  numbers: number;
  tolerance: Tolerance;
}

export interface CompareOptions extends Comparison {
  /** The reference is another program, so its banners and timings are its own. */
  resultsOnly?: boolean;
}

const NAN = /(?<![a-z])nan(?:q|\(\w*\))?(?![a-z])|#(?:IND|QNAN)/i;
const MOST_SET_ASIDE = 500;
const CONTEXT = 3;
const shorten = (text: string): string => (text.length > 500 ? `${text.slice(0, 500)}…` : text);

export function excerpt(lines: string[], number: number | null): Excerpt {
  const at = number ? number - 1 : lines.length - Number(lines.at(-1) === '');
  return {
    line: number,
    text: number ? shorten(lines[at]) : null,
    before: lines.slice(Math.max(0, at - CONTEXT), at).map(shorten),
    after: number ? lines.slice(at + 1, at + 1 + CONTEXT).map(shorten) : [],
  };
}

/** "NaN count: 0" and "no NaN found" name one without being one. */
export function holdsNan({ text, tokens, aside }: Line): boolean {
  if (aside === 'pattern' || !NAN.test(text)) return false;
  return tokens.some(({ text: word }, index) => {
    if (!/^(?:nanq?|IND|QNAN)$/i.test(word)) return false;
    return (
      !/^(?:no|of|for|any)$/i.test(tokens[index - 1]?.text ?? '') &&
      !/^(?:count|check|values|found|:|=)$/i.test(tokens[index + 1]?.text ?? '')
    );
  });
}

function largestFloat(lines: string[], options: Comparison, circumstances: Circumstances): number {
  let largest = 0;
  for (const { tokens } of readLines(lines, options, circumstances)) {
    for (const { kind, text } of tokens) if (kind === 'float') largest = Math.max(largest, Math.abs(valueOf(text)));
    if (largest >= 1) break;
  }
  return largest;
}

/** Gives what sets two lines apart, or undefined if nothing does. */
function lineComparer(options: Comparison, general: Tolerance): (expected: Line, actual: Line) => string | undefined {
  const values = (options.values ?? []).map((value) => ({ ...general, ...value, applies: matcher([value.pattern]) }));
  const isDefault = options.relative === undefined && options.absolute === undefined;
  // A timing and its unit are one token, whatever their length.
  const compared = ({ tokens }: Line): Token[] =>
    tokens.filter((token, index) => token.kind !== 'timing' || tokens[index - 1]?.kind !== 'timing');

  return (expected, actual) => {
    if (holdsNan(actual)) return 'the port has a NaN';
    if (expected.text === actual.text) return undefined;
    const [left, right] = [compared(expected), compared(actual)];
    const own = values.find(({ applies }) => applies(expected.text));
    for (let index = 0; index < Math.max(left.length, right.length); index++) {
      const [a, b] = [left[index], right[index]];
      if (!a || !b) return a ? `the port's line ends before "${a.text}"` : `the port's line goes on with "${b.text}"`;
      // `%g` prints a whole time without a point, and then only one side may look like a timing.
      if (
        a.text === b.text ||
        ([a, b].some(({ kind }) => kind === 'timing') && ![a, b].some(({ kind }) => kind === 'word'))
      )
        continue;
      const found = `expected ${shorten(a.text)}, got ${shorten(b.text)}`;
      if (!isNumber(a) || !isNumber(b)) return found;
      if (a.kind === 'integer' && b.kind === 'integer') {
        if (BigInt(a.text.replace('.', '')) === BigInt(b.text.replace('.', ''))) continue;
        return found;
      }
      const [x, y] = [valueOf(a.text), valueOf(b.text)];
      if (isWithin(x, y, own ?? general)) continue;
      const since = left.slice(Math.max(0, index - 8), index);
      const label = asLabel(
        since
          .slice(since.findLastIndex(({ kind }) => kind === 'float') + 1)
          .map(({ text }) => text)
          .join(' '),
      );
      if (isDefault && !own && (differInLastPlace(a.text, b.text) || (ERROR_WORD.test(label) && areBothNoise(x, y))))
        continue;
      return x === 0 ? found : `${found} (relative difference ${Math.abs((y - x) / x).toPrecision(2)})`;
    }
    return undefined;
  };
}

function inOrder(lines: Iterable<Line>): Iterator<Line> {
  const key = ({ tokens }: Line): string => tokens.map(({ kind, text }) => (kind === 'timing' ? '' : text)).join(' ');
  const keyed = [...lines].map((line) => ({ line, key: key(line) }));
  return keyed
    .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
    .map(({ line }) => line)
    .values();
}

/** Compares two texts line by line, up to their first difference. */
export function compareTexts(where: string, expected: Text, actual: Text, options: CompareOptions): Compared {
  const [expectedLines, actualLines] = [splitLines(expected.bytes), splitLines(actual.bytes)];
  const tolerance = toleranceFor(options, largestFloat(expectedLines, options, expected));
  const result: Compared = { setAside: [], lines: 0, numbers: 0, tolerance };
  let prose = 0;
  let expectsTimings: boolean | undefined;
  const hasTimings = (): boolean => {
    for (const line of readLines(expectedLines, options, expected)) if (line.aside === 'timing') return true;
    return false;
  };

  function* comparable(lines: string[], side: Text): Generator<Line> {
    for (const line of readLines(lines, options, side)) {
      const { aside: reason, worth } = line;
      if (reason && side === actual && result.setAside.length < MOST_SET_ASIDE) {
        result.setAside.push({ where, line: line.number, text: shorten(line.text), reason });
      }
      if (reason === 'device' || reason === 'pattern' || (options.resultsOnly && worth !== 'result')) continue;
      // Saved output often has its timings taken out.
      if (reason === 'timing' && worth === 'none' && side === actual && !(expectsTimings ??= hasTimings())) continue;
      yield line;
    }
  }

  const order = options.anyOrder ? inOrder : (lines: Generator<Line>) => lines;
  const [left, right] = [order(comparable(expectedLines, expected)), order(comparable(actualLines, actual))];
  const differs = lineComparer(options, tolerance);
  for (;;) {
    const [a, b]: (Line | undefined)[] = [left.next().value, right.next().value];
    if (!a && !b) break;
    const message = !a ? 'the port has an extra line' : !b ? 'the port lacks a line' : differs(a, b);
    if (message) {
      const sides = {
        expected: excerpt(expectedLines, a?.number ?? null),
        actual: excerpt(actualLines, b?.number ?? null),
      };
      return { ...result, difference: { where, message, ...sides } };
    }
    if (b!.worth === 'prose') prose++;
    if (b!.worth !== 'result') continue;
    result.lines++;
    for (const token of b!.tokens) if (isNumber(token)) result.numbers++;
  }
  if (result.setAside.length === 0) result.lines += prose;
  // Banners were compared like any line; they are listed only to explain why nothing else was.
  if (result.lines > 0 && !options.resultsOnly)
    result.setAside = result.setAside.filter(({ reason }) => reason !== 'banner');
  return result;
}
