import type { Profile } from '../profile/types';
import { table } from './frame';

const MOST_ROWS = 30;
const milliseconds = (seconds?: number): string => (seconds === undefined ? '' : (seconds * 1000).toFixed(3));

export function profileText({ rows, seconds, deviceName, original, report, remarks }: Profile): string {
  const cells = rows.slice(0, MOST_ROWS).map((row) => ({
    ms: milliseconds(row.seconds),
    'last ms': milliseconds(row.lastSeconds),
    'original ms': milliseconds(row.originalSeconds),
    calls: String(row.calls),
    bytes: String(row.bytes ?? ''),
    kind: row.kind,
    name: row.name,
    place: row.file ? `${row.file}:${row.line}` : '',
  }));
  const titles = (Object.keys(cells[0] ?? {}) as (keyof (typeof cells)[0])[]).filter((title) =>
    cells.some((row) => row[title]),
  );
  return [
    `The program took ${seconds.toFixed(2)} s on ${deviceName}.`,
    ...(original ? [`The original took ${original.seconds.toFixed(2)} s on ${original.deviceName}.`] : []),
    ...(rows.length > 0 ? table([titles, ...cells.map((row) => titles.map((title) => row[title]))]) : []),
    ...(rows.length > MOST_ROWS ? [`${rows.length - MOST_ROWS} more rows are in --json.`] : []),
    ...(report ? [`The report is ${report}`] : []),
    ...remarks,
  ].join('\n');
}
