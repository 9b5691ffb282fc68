import type { KeyboardEvent, ReactNode } from 'react';

interface Props<Id> {
  label: string;
  tabs: { id: Id; title: ReactNode; count?: number; tone?: string }[];
  active: Id | undefined;
  onSelect(id: Id): void;
  className?: string;
}

export function Tabs<Id extends string | number>(props: Props<Id>): ReactNode {
  const { label, tabs, active, onSelect, className = 'tabs' } = props;
  const at = Math.max(
    0,
    tabs.findIndex((tab) => tab.id === active),
  );
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!step) return;
    const next = (at + step + tabs.length) % tabs.length;
    onSelect(tabs[next].id);
    (event.currentTarget.children[next] as HTMLElement).focus();
  };
  if (tabs.length === 0) return null;
  return (
    <div role="tablist" aria-label={label} className={className} onKeyDown={onKeyDown}>
      {tabs.map(({ id, title, count, tone = '' }, index) => (
        <button
          key={id}
          type="button"
          role="tab"
          aria-selected={id === active}
          tabIndex={index === at ? 0 : -1}
          onClick={() => onSelect(id)}
        >
          {title}
          {count ? <span className={`count ${tone}`}>{count}</span> : null}
        </button>
      ))}
    </div>
  );
}
