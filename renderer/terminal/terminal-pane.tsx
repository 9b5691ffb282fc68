import '@xterm/xterm/css/xterm.css';
import './terminal.css';
import { Plus, Search, Trash2 } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import { selectionOf, useMachine } from '../state/machine';
import { useProject } from '../state/project';
import { Banner } from '../ui/banner';
import { CommandButton } from '../ui/command-button';
import { Empty } from '../ui/empty';
import { Spinner } from '../ui/spinner';
import { Tabs } from '../ui/tabs';
import { ensureShell, openPlainShell, signIn, type Tab, useTerminals } from './terminals';

export function TerminalTabs(): ReactNode {
  const { tabs, active } = useTerminals();
  return (
    <>
      <Tabs
        label="Terminals"
        className="pills"
        tabs={tabs}
        active={active}
        onSelect={(id) => useTerminals.setState({ active: id })}
      />
      <CommandButton id="new-terminal" icon={Plus} />
      <CommandButton id="find-in-terminal" icon={Search} />
      <CommandButton id="close-terminal" icon={Trash2} />
    </>
  );
}

function Finder({ tab: { screen } }: { tab: Tab }): ReactNode {
  const close = (): void => useTerminals.setState({ searching: false });
  const onKeyDown = ({ key, shiftKey, currentTarget }: KeyboardEvent<HTMLInputElement>): void => {
    if (key === 'Escape') screen.focus();
    else if (key === 'Enter') screen.search[shiftKey ? 'findNext' : 'findPrevious'](currentTarget.value);
  };
  return (
    <input
      autoFocus
      className="terminal-finder"
      aria-label="Find in terminal"
      placeholder="Find (Enter goes up)"
      onChange={(event) => screen.search.findPrevious(event.target.value, { incremental: true })}
      onKeyDown={onKeyDown}
      onBlur={close}
    />
  );
}

export function TerminalPane(): ReactNode {
  const { tabs, active, problem, opening, searching } = useTerminals();
  const entered = useProject((state) => state.entered);
  const tab = tabs.find((one) => one.id === active);
  const unreachable = useMachine((state) => state.problem && selectionOf(state).host);
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => void (entered && ensureShell()), [entered]);
  useEffect(() => tab?.screen.mount(box.current!), [tab]);
  return (
    <>
      {problem && (
        <Banner tone="bad" text={problem}>
          {unreachable && unreachable !== 'local' && (
            <button className="button small" onClick={() => signIn(unreachable)}>
              Sign in to {unreachable}
            </button>
          )}
          <button className="button small" onClick={openPlainShell}>
            Open a plain shell
          </button>
        </Banner>
      )}
      {tab && searching && <Finder tab={tab} />}
      {tab && <div ref={box} className="terminal-box" />}
      {!tab && opening && (
        <div className="empty">
          <Spinner text="Loading the toolchain's environment…" />
        </div>
      )}
      {!tab && !opening && !problem && entered && (
        <Empty title="No terminal is open">
          <CommandButton id="new-terminal" label="New terminal" />
        </Empty>
      )}
    </>
  );
}
