import { useVirtualizer } from '@tanstack/react-virtual';
import { type HTMLAttributes, type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';

interface Props {
  id: string;
  label: string;
  role: 'tree' | 'listbox';
  count: number;
  rowHeight: number;
  /** The row that the keyboard is on. */
  active: number;
  onActive(index: number): void;
  onChoose(index: number, byKeyboard: boolean): void;
  onKeyDown?(event: KeyboardEvent): void;
  row(index: number): HTMLAttributes<HTMLDivElement>;
}

/** The row that a key moves to, if it moves at all. */
export function rowAfterKey(key: string, active: number, count: number): number | undefined {
  const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 }[key];
  return step && Math.max(0, Math.min(count - 1, active + step));
}

/** A list of any length that draws only the rows on screen, with one tab stop. */
export function List({ id, label, role, count, rowHeight, active, ...props }: Props): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count,
    getScrollElement: () => box.current,
    estimateSize: () => rowHeight,
    overscan: 8,
  });
  useEffect(() => void (active >= 0 && rows.scrollToIndex(active)), [rows, active]);
  const items = rows.getVirtualItems();

  const onKeyDown = (event: KeyboardEvent): void => {
    const next = { Home: 0, End: count - 1 }[event.key] ?? rowAfterKey(event.key, active, count);
    if (count === 0 || event.target instanceof HTMLButtonElement) return;
    if (next !== undefined) props.onActive(next);
    else if (event.key === 'Enter' && active >= 0) props.onChoose(active, true);
    else return props.onKeyDown?.(event);
    event.preventDefault();
  };
  return (
    <div
      ref={box}
      id={id}
      className="list"
      role={role}
      aria-label={label}
      aria-activedescendant={items.some((item) => item.index === active) ? `${id}-${active}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div role="presentation" style={{ height: rows.getTotalSize(), paddingTop: items[0]?.start }}>
        {items.map(({ index }) => {
          const { className = '', style, ...row } = props.row(index);
          return (
            <div
              key={index}
              id={`${id}-${index}`}
              role={role === 'tree' ? 'treeitem' : 'option'}
              aria-selected={index === active}
              className={`list-row ${className} ${index === active ? 'active' : ''}`}
              style={{ ...style, height: rowHeight }}
              onClick={() => (props.onActive(index), props.onChoose(index, false))}
              {...row}
            />
          );
        })}
      </div>
    </div>
  );
}
