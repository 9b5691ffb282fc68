import type { ReactNode } from 'react';
import type { ProfileRow } from '../../main/profile/types';
import { baseName, duration, number, size } from '../format';
import { openPlace } from '../state/document';
import { colourOf, openRow } from './rows';

const MOST_ROWS = 300;
/** A smaller change is usually noise, and gets no colour. */
const TELLING_CHANGE = 0.1;

/** How much more or less time a row takes than it did in another profile. */
function Change({ from, to }: { from?: number; to: number }): ReactNode {
  if (!from) return null;
  const change = to / from - 1;
  const tone = Math.abs(change) < TELLING_CHANGE ? 'muted' : change < 0 ? 'good' : 'bad';
  return (
    <span className={tone} title={`It took ${duration(from)}`}>
      {change < 0 ? '−' : '+'}
      {number(Math.round(Math.abs(change) * 100))}%
    </span>
  );
}

export function RowTable({ rows, onPoint }: { rows: ProfileRow[]; onPoint(row?: number): void }): ReactNode {
  const total = rows.reduce((sum, row) => sum + row.seconds, 0) || 1;
  const [hasLast, hasOriginal] = [rows.some((row) => row.lastSeconds), rows.some((row) => row.originalSeconds)];
  return (
    <div className="profile-rows" tabIndex={0}>
      <table aria-label="Time by kernel and copy" onMouseLeave={() => onPoint()}>
        <thead>
          <tr>
            <th>Name</th>
            <th>Started at</th>
            {['Calls', 'Time', 'Share', hasLast && 'To last run', hasOriginal && 'To original'].map(
              (title) =>
                title && (
                  <th key={title} className="amount">
                    {title}
                  </th>
                ),
            )}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, MOST_ROWS).map((row, index) => (
            <tr key={index} onMouseEnter={() => onPoint(index)}>
              <td className="wide">
                <span className="swatch" style={{ background: `var(${colourOf(index)})` }} />
                {(row.definition ?? row.file) ? (
                  <button className="link" onClick={() => openRow(row)}>
                    {row.name}
                  </button>
                ) : (
                  row.name
                )}
                {row.bytes !== undefined && <span className="muted nowrap"> {size(row.bytes)}</span>}
              </td>
              <td>
                {row.file && (
                  <button
                    className="link place nowrap"
                    title={row.file}
                    onClick={() => openPlace({ path: row.file!, line: row.line })}
                  >
                    {baseName(row.file)}:{row.line}
                  </button>
                )}
              </td>
              <td className="amount">{number(row.calls)}</td>
              <td className="amount">{duration(row.seconds)}</td>
              <td className="amount">{Math.round((100 * row.seconds) / total)}%</td>
              {hasLast && (
                <td className="amount">
                  <Change from={row.lastSeconds} to={row.seconds} />
                </td>
              )}
              {hasOriginal && (
                <td className="amount">
                  <Change from={row.originalSeconds} to={row.seconds} />
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > MOST_ROWS && (
        <p className="muted">
          The {MOST_ROWS} longest of {number(rows.length)} are shown.
        </p>
      )}
    </div>
  );
}
