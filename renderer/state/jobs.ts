import { create } from 'zustand';
import type { BuildResult, Diagnostic } from '../../main/build/types';
import type { HistoryEntry, VerifyResult } from '../../main/verify/types';
import type { TaskName } from '../../main/app/worker/protocol';
import { request } from '../bridge';
import { duration, plural } from '../format';
import { showJobs, writeJobOutput } from '../terminal/terminals';
import { saveNow } from './document';
import { type Choices, currentChoices, followHost, loadSettings, selectionOf, useMachine } from './machine';
import { needsPort, useProject } from './project';
import { notify, openDialog, showPanel, useUi } from './ui';

export interface LinkedDiagnostic extends Diagnostic {
  /** Whether `file` is in the tree. */
  linked: boolean;
  origin?: { source: string; line: number };
}

interface JobsState {
  running?: { title: string; channel: TaskName; step?: string; lastLine?: string };
  build?: Omit<BuildResult, 'diagnostics'> & { diagnostics: LinkedDiagnostic[] };
  /** The last verification since the project was opened. */
  result?: VerifyResult;
  history: HistoryEntry[];
}

export const useJobs = create<JobsState>(() => ({ history: [] }));

export async function refreshHistory(): Promise<void> {
  const { project } = useProject.getState();
  const history = project && !needsPort(project) ? await request('job:history') : [];
  if (useProject.getState().project === project) useJobs.setState({ history });
}

/** Runs one job at a time. `channel` names the worker's call, for cancelling. */
export async function runJob(title: string, channel: TaskName, work: () => Promise<void>): Promise<void> {
  const { running } = useJobs.getState();
  if (running)
    return notify({ tone: 'plain', text: `${running.title} is still under way. Wait for it, or cancel it.` });
  notify(undefined);
  useJobs.setState({ running: { title, channel } });
  try {
    await saveNow();
    await work();
  } finally {
    useJobs.setState({ running: undefined });
  }
}

export function showProgress(progress: { step?: string; lastLine?: string }): void {
  useJobs.setState(({ running }) => ({ running: running && { ...running, ...progress } }));
}

export function showOutput(data: Uint8Array): void {
  writeJobOutput(data);
  // An installation can start from the welcome screen, which has no terminal.
  if (useJobs.getState().running?.channel !== 'machine:setup') return;
  const lines = new TextDecoder().decode(data).replace(/\p{Cc}\[[\d;?]*\w/gu, '');
  showProgress({
    lastLine: lines
      .trim()
      .split(/[\r\n]/)
      .at(-1),
  });
}

export async function cancelJob(): Promise<void> {
  const { running } = useJobs.getState();
  if (running) await request('app:cancel', running.channel);
}

async function askTrust(): Promise<boolean> {
  if (await request('project:trusted')) return true;
  const trusted = await new Promise<boolean>((answerTrust) => useUi.setState({ answerTrust }));
  useUi.setState({ answerTrust: undefined });
  if (!trusted) return false;
  await request('project:trust');
  await loadSettings();
  followHost();
  return true;
}

export function endLine(ok: boolean, text: string): void {
  // A reason can quote a program's output.
  writeJobOutput(`\x1b[0;${ok ? 32 : 31}m${text.replace(/[^\P{Cc}\n]/gu, ' ')}\x1b[0m\n\n`);
}

/** A job that builds the project, with its output in the terminal. */
export function buildingJob(
  title: string,
  channel: TaskName,
  work: (choices: Choices) => Promise<void>,
): Promise<void> {
  return runJob(title, channel, async () => {
    if (!(await askTrust())) return;
    showJobs();
    const choices = await currentChoices();
    try {
      await work(choices);
    } catch (error) {
      const { name, message } = error as Error;
      endLine(false, name === 'AbortError' ? 'Cancelled.' : message);
      if (name === 'AbortError') return;
      const { toolchains, host = 'local' } = selectionOf(useMachine.getState());
      const install = { label: 'Install a compiler…', run: () => openDialog('setup') };
      const hasCompiler = host !== 'local' || toolchains.some((one) => one.ready);
      notify({ tone: 'bad', text: message, action: hasCompiler ? undefined : install });
    }
  });
}

/** Keeps a build's messages, each linked to the port's line and the original's. True if it succeeded. */
export async function takeBuild(build: BuildResult): Promise<boolean> {
  const paths = new Set(useProject.getState().listing?.paths);
  const diagnostics = build.diagnostics.map((one): LinkedDiagnostic => ({ ...one, linked: paths.has(one.file ?? '') }));
  const linked = diagnostics.filter((one) => one.linked && one.line);
  const origins = await request(
    'file:original-lines',
    linked.map((one) => ({ path: one.file!, line: one.line! })),
  );
  linked.forEach((one, index) => (one.origin = origins[index] ?? undefined));
  useJobs.setState({ build: { ...build, diagnostics } });
  if (build.ok) return true;
  endLine(false, build.problem ?? 'The build failed.');
  showPanel('errors');
  return false;
}

export const build = (): Promise<void> =>
  buildingJob('Building', 'job:build', async (choices) => {
    const result = await request('job:build', choices);
    if (!(await takeBuild(result))) return;
    endLine(true, `Built ${plural(result.programs.length, 'program')} in ${duration(result.seconds)}.`);
  });

export const run = (): Promise<void> =>
  buildingJob('Running', 'job:run', async (choices) => {
    const { build, outcome } = await request('job:run', choices);
    if (!(await takeBuild(build)) || !outcome) return;
    const { program, exitCode, problem, seconds, deviceName } = outcome;
    endLine(
      exitCode === 0,
      problem ?? `${program} exited with ${exitCode} after ${duration(seconds)} on ${deviceName}.`,
    );
  });

async function takeVerdicts(results: VerifyResult[], tab: 'verdict' | 'history'): Promise<void> {
  const result = results.find((one) => one.verdict !== 'matches') ?? results[0];
  useJobs.setState({ result });
  await refreshHistory();
  if (result?.build && !(await takeBuild(result.build))) return;
  for (const { verdict, reason } of results) endLine(verdict === 'matches', `${verdict}: ${reason}`);
  showPanel(tab);
}

export const verify = (): Promise<void> =>
  buildingJob('Verifying', 'job:verify', async (choices) =>
    takeVerdicts([await request('job:verify', choices)], 'verdict'),
  );

export const verifyOnEveryDevice = (): Promise<void> =>
  buildingJob('Verifying on every device', 'job:verify-all', async ({ host, run }) =>
    takeVerdicts(await request('job:verify-all', { host, run }), 'history'),
  );
