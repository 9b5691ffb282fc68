import './palette.css';
import { type KeyboardEvent, type ReactNode, useMemo, useState } from 'react';
import { COMMAND_LIST } from '../../preload/commands';
import { isEnabled, runCommand } from '../commands';
import { FileIcon } from '../files/file-state';
import { baseName, folderName } from '../format';
import { openPlace } from '../state/document';
import { useProject } from '../state/project';
import { closeDialog } from '../state/ui';
import { Dialog } from '../ui/dialog';
import { List, rowAfterKey } from '../ui/list';
import { bestMatches } from './match';

interface Props<Item> {
  title: string;
  placeholder: string;
  find(typed: string): readonly Item[];
  draw(item: Item): ReactNode;
  choose(item: Item, typed: string): void;
  onClose?(): void;
}

export function Palette<Item>({
  title,
  placeholder,
  find,
  draw,
  choose,
  onClose = closeDialog,
}: Props<Item>): ReactNode {
  const [typed, setTyped] = useState('');
  const [active, setActive] = useState(0);
  const items = useMemo(() => find(typed), [find, typed]);
  const take = (index: number): void => {
    onClose();
    // The dialog first gives the focus back, so that a command can move it.
    setTimeout(() => choose(items[index], typed));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const next = rowAfterKey(event.key, active, items.length);
    if (next !== undefined) setActive(next);
    else if (event.key === 'Enter' && items.length > 0) take(active);
    else return;
    event.preventDefault();
  };
  return (
    <Dialog title={title} kind="palette" onClose={onClose}>
      <input
        data-autofocus
        role="combobox"
        aria-label={title}
        aria-expanded={items.length > 0}
        aria-controls="palette"
        aria-activedescendant={items.length > 0 ? `palette-${active}` : undefined}
        placeholder={placeholder}
        value={typed}
        onChange={(event) => (setTyped(event.target.value), setActive(0))}
        onKeyDown={onKeyDown}
      />
      {items.length === 0 ? (
        <p className="muted">Nothing matches. Try fewer letters.</p>
      ) : (
        <List
          id="palette"
          label="Matches"
          role="listbox"
          count={items.length}
          rowHeight={28}
          active={active}
          onActive={setActive}
          onChoose={take}
          row={(index) => ({ children: draw(items[index]) })}
        />
      )}
    </Dialog>
  );
}

const findCommands = (typed: string) =>
  bestMatches(
    COMMAND_LIST.filter(([id]) => id !== 'palette' && isEnabled(id)),
    ([, { title }]) => title,
    typed,
  );

export function CommandPalette(): ReactNode {
  return (
    <Palette
      title="Command palette"
      placeholder="Type a command"
      find={findCommands}
      draw={([, { title, menu, keys }]) => (
        <>
          <span className="palette-group muted">{menu}</span>
          <span className="ellipsis grow">{title}</span>
          {keys && <kbd>{keys}</kbd>}
        </>
      )}
      choose={([id]) => void runCommand(id)}
    />
  );
}

const LINE = /:(\d*)$/;
const findFiles = (typed: string) =>
  bestMatches(useProject.getState().listing?.paths ?? [], (path) => path, typed.replace(LINE, ''));

export function QuickOpen(): ReactNode {
  const states = useProject((state) => state.states);
  return (
    <Palette
      title="Go to file"
      placeholder="Type a file's name, and :line if you like"
      find={findFiles}
      draw={(path) => (
        <>
          <FileIcon state={states.get(path)} />
          <span className="nowrap">{baseName(path)}</span>
          <span className="ellipsis muted">{folderName(path)}</span>
        </>
      )}
      choose={(path, typed) => void openPlace({ path, line: Number(LINE.exec(typed)?.[1]) || undefined })}
    />
  );
}
