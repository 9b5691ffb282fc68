// The terminal tabs: one that mirrors jobs, and any number of shells.
import { create } from 'zustand';
import type { ShellInfo } from '../../preload/types';
import { listen, request } from '../bridge';
import { currentChoices, isMissing, selectionOf, surveyMachine, useMachine } from '../state/machine';
import { showPanel } from '../state/ui';
import type { Screen } from './screen';

const JOBS = 0;

export interface Tab extends ShellInfo {
  screen: Screen;
  /** Nothing has been typed into it, so it can be replaced unasked. */
  untouched?: boolean;
  /** What follows once it has exited with 0. */
  onSuccess?(): void;
}

interface Terminals {
  tabs: Tab[];
  active: number;
  opening: boolean;
  /** Why the last shell did not start, as when a toolchain's set-up script fails. */
  problem?: string;
  searching: boolean;
}

export const useTerminals = create<Terminals>(() => ({ tabs: [], active: JOBS, opening: false, searching: false }));

// xterm is the largest library, and the welcome screen does without it.
const loadScreen = async (): Promise<typeof Screen> => (await import('./screen')).Screen;
const tabOf = (id: number): Tab | undefined => useTerminals.getState().tabs.find((tab) => tab.id === id);
export const activeTab = (): Tab | undefined => tabOf(useTerminals.getState().active);

/** What a shell wrote before its tab was there. */
const early = new Map<number, Uint8Array[]>();
/** How often a folder has been left. A shell that was still starting then is not wanted. */
let leavings = 0;
/** Only a page's first look finds survivors. A later one would find its own shells that are still starting. */
let hasAdopted = false;
let jobsScreen: Promise<Screen> | undefined;

function jobs(): Promise<Screen> {
  return (jobsScreen ??= loadScreen().then((Screen) => {
    const screen = new Screen('Jobs');
    useTerminals.setState(({ tabs }) => ({ tabs: [{ id: JOBS, title: 'Jobs', screen }, ...tabs] }));
    return screen;
  }));
}

export function writeJobOutput(data: Uint8Array | string): void {
  void jobs().then((screen) => screen.mirror(data));
}

export function showJobs(): void {
  void jobs().then((screen) => screen.terminal.scrollToBottom());
  useTerminals.setState({ active: JOBS });
  showPanel('terminal');
}

function receive({ id, data }: { id: number; data: Uint8Array }): void {
  const tab = tabOf(id);
  if (!tab) early.set(id, [...(early.get(id) ?? []), data]);
  else tab.screen.terminal.write(data, () => void request('shell:acknowledge', { id, bytes: data.length }));
}

async function attach(shell: ShellInfo, more: Partial<Tab> = {}): Promise<Tab> {
  const { id } = shell;
  const screen = new (await loadScreen())(`Terminal ${shell.title}`, true);
  const tab: Tab = { ...shell, screen, ...more };
  screen.terminal.onData((data) => void request('shell:write', { id, data }));
  screen.terminal.onKey(() => (tab.untouched = false));
  screen.terminal.onBinary((data) => void request('shell:write', { id, data, binary: true }));
  screen.terminal.onResize(({ cols, rows }) => void request('shell:resize', { id, cols, rows }));
  useTerminals.setState(({ tabs }) => ({ tabs: [...tabs, tab] }));
  for (const data of early.get(id) ?? []) receive({ id, data });
  early.delete(id);
  return tab;
}

/** Opens a shell with the chosen toolchain's environment; with `onDevices`, on a compute node of a cluster. */
export async function openShell(focus: boolean, onDevices = false): Promise<void> {
  const before = leavings;
  useTerminals.setState({ opening: true, problem: undefined });
  try {
    const { toolchain: chosen, host } = await currentChoices();
    const toolchain = isMissing(selectionOf(useMachine.getState()).toolchain) ? undefined : chosen;
    if (leavings !== before) return;
    const { id, screen } = await attach(await request('shell:open', { toolchain, host, onDevices }), {
      untouched: !onDevices,
    });
    if (leavings !== before) return await closeTab(id);
    if (focus || !tabOf(JOBS)) useTerminals.setState({ active: id });
    if (focus) screen.focus();
  } catch (error) {
    if (leavings === before) useTerminals.setState({ problem: (error as Error).message });
  } finally {
    if (leavings === before) useTerminals.setState({ opening: false });
  }
}

/** For when no toolchain's environment can be had: a shell in which to find out why. */
export async function openPlainShell(): Promise<void> {
  await showShell(await request('shell:open', { plain: true }));
}

export async function signIn(host: string): Promise<void> {
  await loadScreen();
  const onSuccess = (): void => void surveyMachine(true).then(() => openShell(true));
  await showShell(await request('shell:sign-in', host), { onSuccess });
}

export async function showShell(shell: ShellInfo, more?: Partial<Tab>): Promise<void> {
  const { id, screen } = await attach(shell, more);
  useTerminals.setState({ active: id, problem: undefined });
  showPanel('terminal');
  screen.focus();
}

/** Takes over the shells that outlived a crash, or else opens one. */
export async function ensureShell(): Promise<void> {
  const { tabs, opening } = useTerminals.getState();
  if (opening || tabs.some((tab) => tab.id !== JOBS)) return;
  if (hasAdopted) return openShell(false);
  hasAdopted = true;
  const before = leavings;
  useTerminals.setState({ opening: true });
  const survivors = await request('shell:adopt');
  if (survivors.length === 0) return leavings === before ? openShell(false) : undefined;
  for (const shell of survivors) await attach(shell);
  useTerminals.setState({ opening: false, active: survivors[0].id });
}

/** After a change of toolchain or host. A shell in use keeps its environment, and gets a neighbour. */
export async function followToolchain(): Promise<void> {
  const unused = useTerminals.getState().tabs.filter((tab) => tab.untouched);
  await Promise.all(unused.map((tab) => closeTab(tab.id)));
  await openShell(false);
}

export async function closeTab(id: number): Promise<void> {
  const tab = tabOf(id);
  if (!tab) return;
  if (id === JOBS) jobsScreen = undefined;
  useTerminals.setState(({ tabs, active }) => {
    const rest = tabs.filter((one) => one !== tab);
    return { tabs: rest, active: active === id ? (rest.at(-1)?.id ?? JOBS) : active };
  });
  tab.screen.dispose();
  if (id !== JOBS) await request('shell:close', id);
  early.delete(id);
}

/** On leaving a folder. A shell that has been used may be running something, and stays unless `all` must go. */
export async function closeProjectShells(all = false): Promise<void> {
  leavings++;
  useTerminals.setState({ opening: false, problem: undefined });
  const unused = useTerminals.getState().tabs.filter((tab) => all || tab.untouched || tab.id === JOBS);
  await Promise.all(unused.map((tab) => closeTab(tab.id)));
}

listen('shell:data', receive);
listen('shell:exit', ({ id, exitCode }) => {
  const tab = tabOf(id);
  // A shell that failed keeps its last words on screen.
  if (exitCode === 0) void closeTab(id).then(tab?.onSuccess);
  else tab?.screen.terminal.write(`\r\n\x1b[31mThe shell exited with ${exitCode}.\x1b[0m\r\n`);
});
