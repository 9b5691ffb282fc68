import './files.css';
import { ChevronDown, ChevronRight, FileDiff, LayoutDashboard } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useDeferredValue, useMemo, useState } from 'react';
import { baseName, folderName } from '../format';
import { openPlace, useDocument } from '../state/document';
import { useProject } from '../state/project';
import { togglePreference, usePreferences } from '../state/ui';
import { CommandButton } from '../ui/command-button';
import { Empty } from '../ui/empty';
import { List } from '../ui/list';
import { FileIcon, FileProgress, progressByFolder } from './file-state';
import { foldersAbove, rowsOf } from './rows';

/** A project of up to this many files starts with the folders open that matter to a port. */
const SMALL_PROJECT = 60;
const NONE: string[] = [];

/** Long names of one folder tend to differ in their ends, so it is the middle that gives way. */
function Name({ name }: { name: string }): ReactNode {
  const [, start, end] = /^(.{8,})(.{11})$/su.exec(name) ?? [];
  if (!start) return <span className="ellipsis">{name}</span>;
  return (
    <span className="long-name">
      <span>{start}</span>
      <span>{end}</span>
    </span>
  );
}

export function FileTree({ ported }: { ported: boolean }): ReactNode {
  const all = useProject((state) => state.listing?.paths) ?? NONE;
  const states = useProject((state) => state.states);
  const shown = useDocument((state) => state.destination?.path);
  const changedOnly = usePreferences((state) => state.changedOnly) && ported;
  const [typed, setTyped] = useState('');
  const filter = useDeferredValue(typed).trim().toLowerCase();
  const [toggled, setToggled] = useState(new Map<string, boolean>());
  const [cursor, setCursor] = useState({ path: shown, shown });
  if (cursor.shown !== shown) {
    setCursor({ path: shown, shown });
    setToggled(new Map([...toggled, ...foldersAbove(shown ?? '').map((folder) => [folder, true] as const)]));
  }

  const changed = changedOnly ? states : undefined;
  const paths = useMemo(
    () => all.filter((path) => (!changed || changed.has(path)) && (!filter || path.toLowerCase().includes(filter))),
    [all, changed, filter],
  );
  const folders = useMemo(() => progressByFolder(states), [states]);
  const rows = useMemo(() => {
    const matters = (folder: string): boolean =>
      ported ? folder !== 'portwright' && folders.has(folder) : !baseName(folder).startsWith('.');
    const byDefault = (folder: string): boolean =>
      changedOnly || (paths.length <= SMALL_PROJECT && matters(folder)) || Boolean(shown?.startsWith(`${folder}/`));
    return rowsOf(paths, (folder) => Boolean(filter) || (toggled.get(folder) ?? byDefault(folder)));
  }, [paths, toggled, filter, changedOnly, shown, ported, folders]);
  const active = useMemo(() => rows.findIndex((row) => row.path === cursor.path), [rows, cursor]);

  const moveTo = (path: string): void => setCursor({ path, shown });
  const setOpen = (folder: string, open: boolean): void => setToggled(new Map(toggled).set(folder, open));
  const choose = (index: number, focus: boolean): void => {
    const { path, open } = rows[index];
    if (open === undefined) void openPlace({ path }, { focus });
    else setOpen(path, !open);
  };
  const onTreeKey = ({ key }: KeyboardEvent): void => {
    const row = rows[active];
    if (!row) return;
    if (key === 'ArrowRight' && row.open === false) setOpen(row.path, true);
    else if (key === 'ArrowLeft' && row.open) setOpen(row.path, false);
    else if (key === 'ArrowLeft' && row.depth > 0) moveTo(folderName(row.path));
  };
  const onFilterKey = ({ key }: KeyboardEvent): void => {
    const first = rows.findIndex((row) => row.open === undefined);
    if (key === 'Escape') setTyped('');
    else if (key === 'Enter' && first >= 0) choose(first, true);
    else if (key === 'ArrowDown') document.getElementById('files')?.focus();
  };

  return (
    <nav className="files" aria-label="Project">
      <div className="files-tools">
        <input
          id="file-filter"
          type="search"
          aria-label="Filter files"
          placeholder="Filter files"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
          onKeyDown={onFilterKey}
        />
        {ported && (
          <button
            className="button quiet icon"
            title="Changed files only"
            aria-label="Changed files only"
            aria-pressed={changedOnly}
            onClick={() => togglePreference('changedOnly')}
          >
            <FileDiff />
          </button>
        )}
        <CommandButton id="overview" icon={LayoutDashboard} pressed={shown === undefined} />
      </div>
      {rows.length === 0 && filter && <Empty title="No file matches" text="Try fewer letters." />}
      {rows.length > 0 && (
        <List
          id="files"
          label="Files"
          role="tree"
          count={rows.length}
          rowHeight={24}
          active={active}
          onActive={(index) => moveTo(rows[index].path)}
          onChoose={choose}
          onKeyDown={onTreeKey}
          row={(index) => {
            const { path, depth, open } = rows[index];
            const state = open === undefined ? states.get(path) : folders.get(path);
            return {
              'aria-level': depth + 1,
              'aria-expanded': open,
              'aria-selected': path === shown,
              title: path,
              className: ported && !state ? 'mirrored' : '',
              style: { paddingLeft: 8 + depth * 14 },
              children: (
                <>
                  {open === undefined ? (
                    <FileIcon state={states.get(path)} />
                  ) : open ? (
                    <ChevronDown />
                  ) : (
                    <ChevronRight />
                  )}
                  <Name name={baseName(path)} />
                  {state && !open && <FileProgress {...state} />}
                </>
              ),
            };
          }}
        />
      )}
    </nav>
  );
}
