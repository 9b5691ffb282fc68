// Opening and closing projects.
import type { Target } from '../../main/translate/types';
import { projectKey } from '../../preload/project-key';
import type { ProjectInfo } from '../../preload/types';
import { listen, request } from '../bridge';
import { forgetScans } from '../overview/scans';
import { closeProjectShells } from '../terminal/terminals';
import { breakpointLines } from './debug';
import { closeDocument, hasUnsavedEdits, openPlace, saveNow, useDocument } from './document';
import { cancelJob, refreshHistory, showOutput, showProgress, useJobs } from './jobs';
import { type Choices, followHost, loadSettings, useMachine } from './machine';
import { loadProfile } from './profile';
import { refreshListing, useProject } from './project';
import { closeDialog, notify, reportError, useUi } from './ui';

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

/** Shows a project as it was left, or else as `view` says. */
export async function enter(project: ProjectInfo | undefined, view?: Remembered): Promise<void> {
  rememberAs = undefined;
  await closeDocument();
  const key = project && `project:${projectKey(project)}`;
  const { path, line, picked = {} }: Remembered = view ?? JSON.parse((key && localStorage.getItem(key)) ?? '{}');
  useJobs.setState({ build: undefined, result: undefined, history: [] });
  breakpointLines.clear();
  useMachine.setState({ picked, configured: {}, runs: [] });
  useProject.setState({ project, entered: false, listing: undefined, states: new Map(), sourceChanged: false });
  document.title = project ? `${project.name} – Portwright` : 'Portwright';
  if (!project) return useProject.setState({ recent: (await request('app:state')).recent });

  await Promise.all([refreshListing().catch(reportError), loadSettings().catch(reportError)]);
  if (path && useProject.getState().listing?.paths.includes(path)) await openPlace({ path, line });
  followHost();
  rememberAs = key;
  useProject.setState({ entered: true });
  await Promise.all([refreshHistory(), loadProfile()]);
}

/** Leaves the open project for the one that `open` gives, if it gives one. */
export async function switchProject(open: () => Promise<ProjectInfo | undefined>): Promise<void> {
  if (useJobs.getState().running) throw new Error('A job is still under way. Wait for it, or cancel it.');
  if (useUi.getState().opening !== undefined) throw new Error('Another folder is still being opened.');
  useUi.setState({ opening: 'a project' });
  let project;
  try {
    await saveNow();
    project = await open();
    if (!project) return;
    notify(undefined);
    closeDialog();
    await closeProjectShells();
  } finally {
    useUi.setState({ opening: undefined });
  }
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

export async function startSession(): Promise<void> {
  listen('project:offered', (folder) => void switchProject(() => request('project:reopen', folder)).catch(reportError));
  listen('project:reading', (opening) => useUi.getState().opening !== undefined && useUi.setState({ opening }));
  listen('job:output', showOutput);
  listen('job:step', (step) => showProgress({ step }));
  useDocument.subscribe(remember);
  useMachine.subscribe(remember);
  window.addEventListener('beforeunload', (event) => {
    if (!hasUnsavedEdits()) return;
    event.preventDefault();
    saveNow().then(() => setTimeout(() => window.close()), reportError);
  });

  const { opening, ...app } = await request('app:state');
  useUi.setState({ opening });
  useProject.setState(app);
  const project = await request('project:first').catch((error) => void reportError(error));
  useUi.setState({ opening: undefined });
  useProject.setState({ started: true, project });
  if (project) await enter(project);
}
