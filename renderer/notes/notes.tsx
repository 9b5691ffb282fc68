import './notes.css';
import { ChevronDown, ChevronRight, GitMerge } from 'lucide-react';
import { type HTMLAttributes, type ReactNode, useMemo, useState } from 'react';
import type { Conflict } from '../../main/port/types';
import type { Note } from '../../main/translate/types';
import { openNote } from '../diff/navigation';
import { number } from '../format';
import { openPlace } from '../state/document';
import { useProject } from '../state/project';
import { AdviceButton } from '../ui/advice-button';
import { Empty } from '../ui/empty';
import { List } from '../ui/list';
import { Prose } from '../ui/prose';
import { SeverityIcon } from '../ui/severity';

type Row = { conflict: Conflict } | { cause: Note[]; open: boolean } | { note: Note };

const ORDER = ['blocker', 'check', 'tip'];
/** A cause with more notes than this starts folded. */
const FEW = 8;

/** The gravest cause first, and of equals the commonest. */
function byCause(notes: Note[]): Note[][] {
  const causes = new Map<string, Note[]>();
  for (const note of notes) (causes.get(note.code) ?? causes.set(note.code, []).get(note.code)!).push(note);
  const rank = ([note]: Note[]): number => ORDER.indexOf(note.severity);
  return [...causes.values()].sort((a, b) => rank(a) - rank(b) || b.length - a.length);
}

export function Notes(): ReactNode {
  const listing = useProject((state) => state.listing);
  const ported = useProject((state) => state.project?.port !== undefined);
  const [toggled, setToggled] = useState<Record<string, boolean>>({});
  const [active, setActive] = useState(-1);
  const rows = useMemo(
    (): Row[] => [
      ...(listing?.conflicts ?? []).map((conflict) => ({ conflict })),
      ...byCause(listing?.notes ?? []).flatMap((cause) => {
        const open = toggled[cause[0].code] ?? cause.length <= FEW;
        return [{ cause, open }, ...(open ? cause.map((note) => ({ note })) : [])];
      }),
    ],
    [listing, toggled],
  );
  if (!ported) return <Empty title="No notes" text="A port lists here what needs your attention." />;
  if (rows.length === 0)
    return (
      <Empty
        title="No notes"
        text="The translator left nothing for you to check. Verify shows whether the port is right."
      />
    );

  const choose = (index: number): void => {
    const row = rows[index];
    if ('cause' in row) setToggled({ ...toggled, [row.cause[0].code]: !row.open });
    else void ('note' in row ? openNote(row.note) : openPlace({ path: row.conflict.file }));
  };
  const draw = (row: Row): HTMLAttributes<HTMLDivElement> => {
    if ('conflict' in row) {
      const { file, message } = row.conflict;
      const children = (
        <>
          <GitMerge className="bad" />
          <strong className="nowrap">Conflict in {file}</strong>
          <span className="ellipsis muted">{message}</span>
        </>
      );
      return { 'aria-level': 1, title: message, children };
    }
    const note = 'note' in row ? row.note : row.cause[0];
    const { title = note.code, advice = '' } = listing!.noteKinds[note.code] ?? {};
    if ('note' in row) {
      const children = (
        <>
          <span className="place">
            {note.file}:{note.line}
          </span>
          <span className="ellipsis">
            <Prose text={note.message.replace(advice, '')} />
          </span>
        </>
      );
      return { 'aria-level': 2, className: 'nested', title: note.message, children };
    }
    const children = (
      <>
        {row.open ? <ChevronDown /> : <ChevronRight />}
        <SeverityIcon severity={note.severity} />
        <strong className="nowrap">{title}</strong>
        <span className="count">{number(row.cause.length)}</span>
        <span className="ellipsis muted grow">
          <Prose text={advice} />
        </span>
        <AdviceButton message={advice} link />
        <code className="muted nowrap">{note.code}</code>
      </>
    );
    return { 'aria-level': 1, 'aria-expanded': row.open, title: advice, children };
  };
  return (
    <List
      id="notes"
      label="Notes"
      role="tree"
      count={rows.length}
      rowHeight={24}
      active={active}
      onActive={setActive}
      onChoose={choose}
      row={(index) => draw(rows[index])}
    />
  );
}
