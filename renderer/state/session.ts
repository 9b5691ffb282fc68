// Opening, porting and closing projects, and keeping the window in step with the disk.
import type { PortOptions } from '../../main/port/types';
import type { Target } from '../../main/translate/types';
import type { Events } from '../../preload/channels';
import type { ProjectInfo } from '../../preload/types';
import { listen, request } from '../bridge';
import { plural } from '../format';
import { forgetScans } from '../overview/scans';
import { closeProjectShells } from '../terminal/terminals';
import { breakpointLines } from './debug';
import { closeDocument, hasUnsavedEdits, openPlace, reloadDocument, saveNow, useDocument } from './document';
import { cancelJob, refreshHistory, runJob, showOutput, showProgress, useJobs } from './jobs';
import { type Choices, followHost, loadSettings, useMachine } from './machine';
import { loadProfile } from './profile';
import { changedPaths, projectKey, refreshListing, refreshStates, shortPath, useProject } from './project';
import { closeDialog, notify, reportError, showPanel, useUi } from './ui';

/** What comes back when a project is opened again. */
interface Remembered {
  path?: string;
  line?: number;
  picked?: Choices;
}

let rememberAs: string | undefined;

function remember(): void {
  const { destination, cursor } = useDocument.getState();
  const now: Remembered = {
    path: destination?.path,
    line: cursor && cursor.line + 1,
    picked: useMachine.getState().picked,
  };
  if (rememberAs) localStorage.setItem(rememberAs, JSON.stringify(now));
}

async function enter(project: ProjectInfo | undefined): Promise<void> {
  rememberAs = undefined;
  await closeDocument();
  const key = project && `project:${projectKey(project)}`;
  const { path, line, picked = {} }: Remembered = JSON.parse((key && localStorage.getItem(key)) ?? '{}');
  useJobs.setState({ build: undefined, result: undefined, history: [] });
  breakpointLines.clear();
  useMachine.setState({ picked, configured: {}, runs: [] });
  useProject.setState({ project, entered: false, listing: undefined, states: new Map(), sourceChanged: false });
  document.title = project ? `${project.name} – Portwright` : 'Portwright';
  if (!project) return useProject.setState({ recent: (await request('app:state')).recent });

  await Promise.all([refreshListing(), loadSettings().catch(reportError)]);
  if (path && useProject.getState().listing?.paths.includes(path)) await openPlace({ path, line });
  followHost();
  rememberAs = key;
  useProject.setState({ entered: true });
  await Promise.all([refreshHistory(), loadProfile()]);
}

/** Leaves the open project for the one that `open` gives, if it gives one. */
export async function switchProject(open: () => Promise<ProjectInfo | undefined>): Promise<void> {
  if (useJobs.getState().running) throw new Error('A job is still under way. Wait for it, or cancel it.');
  await saveNow();
  listen('project:reading', (name) => notify({ tone: 'busy', text: `Opening ${name}…` }));
  const project = await open().finally(() => useUi.getState().notice?.tone === 'busy' && notify(undefined));
  if (!project) return;
  notify(undefined);
  closeDialog();
  await closeProjectShells();
  await enter(project);
}

export async function closeProject(): Promise<void> {
  await saveNow();
  await cancelJob();
  await request('project:close');
  forgetScans();
  await enter(undefined);
  await closeProjectShells(true);
}

export const switchTarget = (target: Target): Promise<void> => switchProject(() => request('port:switch', target));

/** Ports a folder that has been built in place so far, with the options that were chosen for it. */
export async function portAs(target: Target): Promise<void> {
  const { options } = useProject.getState().project!;
  await switchTarget(target);
  setPortOptions(options);
  await port();
}

export function setPortOptions(options: PortOptions): void {
  useProject.setState(({ project }) => ({
    project: project && { ...project, options: { ...project.options, ...options } },
  }));
}

export function port(): Promise<void> {
  return runJob('Porting', 'port', async () => {
    const before = useProject.getState().project!;
    const { project, conflicts } = await request('port:run', before.options);
    if (before.port) {
      useProject.setState({ project });
      await Promise.all([refreshListing(), refreshHistory(), reloadDocument()]);
    } else {
      const { picked } = useMachine.getState();
      localStorage.setItem(`project:${projectKey(project)}`, JSON.stringify({ picked }));
      await closeProjectShells();
      await enter(project);
    }
    const changed = changedPaths();
    const blockers = useProject.getState().listing?.notes.filter((note) => note.severity === 'blocker').length ?? 0;
    const first = conflicts[0]?.file ?? (before.port ? undefined : mostChanged(changed));
    if (first) await openPlace({ path: first }, { hunk: 'first' });
    const open = [conflicts.length && plural(conflicts.length, 'conflict'), blockers && plural(blockers, 'blocker')];
    const left = open.filter(Boolean).join(' and ');
    if (left) showPanel('notes');
    const text = `Ported ${plural(changed.length, 'file')} to ${shortPath(project.port!)}${left && `, with ${left}`}.`;
    notify({ tone: left ? 'plain' : 'good', text });
  });
}

function mostChanged(paths: string[]): string | undefined {
  const hunks = (path: string): number => useProject.getState().states.get(path)?.hunks ?? 0;
  return paths.toSorted((a, b) => hunks(b) - hunks(a))[0];
}

async function followDisk({ paths, relist }: Events['files:changed']): Promise<void> {
  if (!useProject.getState().project || useJobs.getState().running?.channel === 'port') return;
  if (!useProject.getState().project?.port) forgetScans();
  const shown = useDocument.getState().destination?.path;
  await Promise.all([
    relist ? refreshListing() : refreshStates(paths),
    shown && (relist || paths.includes(shown)) && reloadDocument(),
    useJobs.getState().history.length > 0 && refreshHistory(),
  ]);
}

export async function startSession(): Promise<void> {
  listen('files:changed', (change) => void followDisk(change).catch(reportError));
  listen('files:unwatched', (cause) =>
    notify({
      tone: 'bad',
      text: `Changes made in other programs will not appear until you open the project again: ${cause}`,
    }),
  );
  listen('source:changed', async () => {
    forgetScans();
    useProject.setState({ sourceChanged: await request('port:source-changed') });
  });
  listen('project:offered', (folder) => void switchProject(() => request('project:reopen', folder)).catch(reportError));
  listen('job:output', showOutput);
  listen('job:step', (step) => showProgress({ step }));
  useDocument.subscribe(remember);
  useMachine.subscribe(remember);
  window.addEventListener('beforeunload', (event) => {
    if (!hasUnsavedEdits()) return;
    event.preventDefault();
    saveNow().then(() => setTimeout(() => window.close()), reportError);
  });

  const { project, problem, ...app } = await request('app:state');
  if (problem) notify({ tone: 'bad', text: problem });
  useProject.setState({ ...app, project });
  if (project) await enter(project);
}
