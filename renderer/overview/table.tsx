import { type ReactNode, useState } from 'react';
import { number } from '../format';

const FIRST_SHOWN = 10;
const MORE_SHOWN = 100;

interface Props<Item> {
  title: string;
  columns?: string[];
  className?: string;
  items: readonly Item[];
  cells(item: Item): ReactNode[];
}

/** One part of the overview, which is left out when it has nothing to list. */
export function Table<Item>({ title, columns, className, items, cells }: Props<Item>): ReactNode {
  const [shown, setShown] = useState(FIRST_SHOWN);
  if (items.length === 0) return null;
  return (
    <section>
      <h3>{title}</h3>
      <table aria-label={title} className={className}>
        {columns && (
          <thead>
            <tr>
              {columns.map((column) => (
                <th key={column}>{column}</th>
              ))}
            </tr>
          </thead>
        )}
        <tbody>
          {items.slice(0, shown).map((item, row) => (
            <tr key={row}>
              {cells(item).map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {items.length > shown && (
        <button className="link more" onClick={() => setShown(shown + MORE_SHOWN)}>
          Show more of the {number(items.length)}
        </button>
      )}
    </section>
  );
}
