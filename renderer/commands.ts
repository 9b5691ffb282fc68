import { COMMAND_LIST, type CommandId, COMMANDS, type CommandInfo } from '../preload/commands';
import { listen, request } from './bridge';
import { reviewFile, reviewHunk, stepFile, stepHunk, stepNote } from './diff/navigation';
import { build, run, verify, verifyOnEveryDevice } from './state/building';
import { debug } from './state/debug';
import { closeDocument, revert, saveNow, useDocument } from './state/document';
import { cancelJob, useJobs } from './state/jobs';
import { selectionOf, useMachine } from './state/machine';
import { port } from './state/porting';
import { profile } from './state/profile';
import { needsPort, shortPath, useProject } from './state/project';
import { closeProject, switchProject } from './state/session';
import { notify, openDialog, showPanel, togglePreference, useUi } from './state/ui';
import { activeTab, closeTab, openShell, useTerminals } from './terminal/terminals';

const project = () => useProject.getState().project;
const editor = () => useDocument.getState().editor;
const idle = (): boolean => !useJobs.getState().running;
const open = (): boolean => project() !== undefined;
const ported = (): boolean => project()?.port !== undefined;
const portable = (): boolean => project()?.target !== undefined && idle();
const buildable = (): boolean => open() && !needsPort(project()!) && idle();
const onHunk = (): boolean => idle() && editor()?.selected !== undefined;
const remote = (): boolean => (selectionOf(useMachine.getState()).host ?? 'local') !== 'local';
const inTerminal = (): boolean => document.activeElement?.closest('.terminal-screen') != null;

async function exportAs(format: 'html' | 'sarif' | 'patch'): Promise<void> {
  await saveNow();
  const file = await request('port:export', format);
  if (file) notify({ tone: 'good', text: `Exported to ${shortPath(file)}.` });
}

function toggleTerminal(): void {
  if (inTerminal()) return (editor() ?? document.querySelector<HTMLElement>('[role=tree]'))?.focus();
  showPanel('terminal');
  activeTab()?.screen.focus();
}

/** What each command does, and when it can. */
const ACTIONS: Record<CommandId, [run: () => unknown, enabled?: () => boolean]> = {
  'open-folder': [() => switchProject(() => request('project:choose'))],
  samples: [() => openDialog('samples')],
  'new-project': [() => switchProject(() => request('project:new'))],
  save: [saveNow, () => editor() !== undefined],
  'export-html': [() => exportAs('html'), ported],
  'export-sarif': [() => exportAs('sarif'), ported],
  'export-patch': [() => exportAs('patch'), ported],
  settings: [() => openDialog('settings'), () => open() && !needsPort(project()!)],
  machine: [() => openDialog('machine')],
  'close-project': [closeProject, open],

  palette: [() => openDialog('commands')],
  overview: [closeDocument, open],
  'toggle-unified': [() => togglePreference('unified'), ported],
  'toggle-renames': [() => togglePreference('hideRenames'), ported],
  'toggle-panel': [() => togglePreference('panelOpen'), open],
  'show-notes': [() => showPanel('notes'), open],
  'show-errors': [() => showPanel('errors'), open],
  'show-verdict': [() => showPanel('verdict'), open],
  'show-history': [() => showPanel('history'), open],
  'show-profile': [() => showPanel('profile'), open],

  'quick-open': [() => openDialog('files'), open],
  'filter-files': [() => document.getElementById('file-filter')?.focus(), open],
  'next-hunk': [() => stepHunk(1), ported],
  'previous-hunk': [() => stepHunk(-1), ported],
  'next-note': [() => stepNote(1), ported],
  'previous-note': [() => stepNote(-1), ported],
  'next-file': [() => stepFile(1), ported],
  'previous-file': [() => stepFile(-1), ported],

  'review-hunk': [reviewHunk, () => editor()?.selected !== undefined],
  'review-file': [reviewFile, () => ported() && editor() !== undefined],
  'revert-hunk': [() => revert('original', editor()!.selected), onHunk],
  'restore-hunk': [() => revert('generated', editor()!.selected), () => onHunk() && editor()!.selected!.handEdited],
  compare: [() => openDialog('comparison'), ported],
  find: [() => editor()!.find(), () => editor() !== undefined],

  port: [port, portable],
  'port-options': [() => openDialog('port-options'), portable],
  build: [build, buildable],
  run: [run, buildable],
  verify: [verify, buildable],
  'verify-all': [verifyOnEveryDevice, buildable],
  profile: [profile, buildable],
  debug: [debug, buildable],
  breakpoint: [() => editor()!.toggleBreakpoint(), () => editor() !== undefined],
  cancel: [cancelJob, () => !idle()],
  setup: [() => openDialog('setup')],

  terminal: [toggleTerminal, open],
  'new-terminal': [() => (showPanel('terminal'), openShell(true)), open],
  'node-terminal': [() => (showPanel('terminal'), openShell(true, true)), () => open() && remote()],
  'close-terminal': [() => closeTab(activeTab()!.id), () => activeTab() !== undefined],
  'find-in-terminal': [() => (showPanel('terminal'), useTerminals.setState({ searching: true })), open],
};

export const isEnabled = (id: CommandId): boolean => ACTIONS[id][1]?.() ?? true;

export async function runCommand(id: CommandId): Promise<void> {
  if (useUi.getState().opening === undefined && isEnabled(id)) await ACTIONS[id][0]();
}

/** A command's title with its keys, for a tooltip. */
export function hint(id: CommandId): string {
  const { title, keys }: CommandInfo = COMMANDS[id];
  return title.replace('…', '') + (keys ? ` (${keys})` : '');
}

function keysOf({ ctrlKey, metaKey, altKey, shiftKey, key }: KeyboardEvent): string {
  const name = key.length === 1 ? key.toUpperCase() : key.replace('Arrow', '');
  return [(ctrlKey || metaKey) && 'Ctrl', altKey && 'Alt', shiftKey && 'Shift', name].filter(Boolean).join('+');
}

export function listenForCommands(): void {
  const byKeys = new Map(COMMAND_LIST.map(([id, { keys }]) => [keys, id]));
  listen('command', runCommand);
  const onKey = (event: KeyboardEvent): void => {
    const keys = keysOf(event);
    const id = byKeys.get(keys);
    const { dialog, answerTrust } = useUi.getState();
    if (!id || dialog || answerTrust) return;
    // Shells and full-screen programs use the plain control and function keys.
    if (inTerminal() && activeTab()?.screen.interactive && id !== 'terminal' && !keys.startsWith('Ctrl+Shift')) return;
    event.preventDefault();
    event.stopPropagation();
    void runCommand(id);
  };
  window.addEventListener('keydown', onKey, { capture: true });
}
