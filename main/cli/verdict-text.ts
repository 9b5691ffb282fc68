import path from 'node:path';
import type { Difference, Excerpt, HistoryEntry, VerdictRecord, VerifyResult } from '../verify/types';
import { table } from './frame';

const MOST_SET_ASIDE = 10;
const COLUMN = 58;

function sideBySide({ expected, actual }: Difference): string[] {
  if (expected.line === null && actual.line === null) return [];
  const fits = [expected, actual].every(({ text }) => (text ?? '').length <= COLUMN);
  const own = ({ text }: Excerpt): string => text ?? '(no line)';
  if (!fits) return [`  reference: ${own(expected)}`, `  port:      ${own(actual)}`];
  const rows = (lines: (side: Excerpt) => string[], mark: string): string[][] => {
    const [left, right] = [lines(expected), lines(actual)];
    const cell = (side: string[], row: number): string => (side[row] ?? '').slice(0, COLUMN);
    return Array.from({ length: Math.max(left.length, right.length) }, (_, row) => [
      mark,
      cell(left, row),
      '|',
      cell(right, row),
    ]);
  };
  return table([
    ['', 'reference', '|', 'port'],
    ...rows(({ before }) => before, ''),
    ...rows((side) => [own(side)], '>'),
    ...rows(({ after }) => after.filter(Boolean), ''),
  ]);
}

export function verdictText(result: VerifyResult): string {
  const { verdict, reason, deviceName, difference, setAside, compared, tolerance } = result;
  const more = setAside.length - MOST_SET_ASIDE;
  return [
    `${verdict}${deviceName ? `, on ${deviceName}` : ''}`,
    reason,
    ...(difference ? sideBySide(difference) : []),
    ...(compared.numbers > 0 || difference
      ? [`Tolerance: relative ${tolerance.relative}, absolute ${Number(tolerance.absolute.toPrecision(2))}.`]
      : []),
    ...(setAside.length > 0 ? ['Set aside:'] : []),
    ...setAside.slice(0, MOST_SET_ASIDE).map(({ line, reason, text }) => `  line ${line} (${reason}): ${text}`),
    ...(more > 0 ? [`  and ${more} more`] : []),
  ].join('\n');
}

const cells = ({ verdict, deviceName = '', toolchain = '', seconds }: VerdictRecord): string[] => [
  verdict,
  deviceName,
  toolchain,
  seconds === undefined ? '' : `${seconds.toFixed(2)} s`,
];

export function batchText(results: VerifyResult[]): string {
  const rows = results.map((result) => [path.basename(result.folder), ...cells(result), result.reason.split('\n')[0]]);
  return table([['port', 'verdict', 'device', 'toolchain', 'time', ''], ...rows]).join('\n');
}

export function historyText(entries: HistoryEntry[]): string {
  if (entries.length === 0) return 'Nothing has been verified yet.';
  const rows = entries.map((entry) => [
    entry.date.slice(0, 16).replace('T', ' '),
    entry.run,
    ...cells(entry),
    entry.stale ? 'stale' : '',
  ]);
  return table([['date (UTC)', 'run', 'verdict', 'device', 'toolchain', 'time', ''], ...rows]).join('\n');
}
