// The jobs that build the project, and so need its folder to be trusted.
import type { TaskName } from '../../main/app/worker/protocol';
import type { BuildResult } from '../../main/build/types';
import type { VerifyResult } from '../../main/verify/types';
import { request } from '../bridge';
import { duration, plural } from '../format';
import { showJobs, writeJobOutput } from '../terminal/terminals';
import { type LinkedDiagnostic, refreshHistory, runJob, useJobs } from './jobs';
import { type Choices, currentChoices, followHost, loadSettings, selectionOf, useMachine } from './machine';
import { useProject } from './project';
import { notify, openDialog, showPanel, useUi } from './ui';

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

/** For a wait in the page, which the worker cannot cancel. */
function unlessCancelled<Value>(wait: Promise<Value>, cancelled: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    cancelled.throwIfAborted();
    cancelled.addEventListener('abort', () => reject(cancelled.reason));
    wait.then(resolve, reject);
  });
}

/** A job that builds the project, with its output in the terminal. */
export function buildingJob(
  title: string,
  channel: TaskName,
  work: (choices: Choices) => Promise<void>,
): Promise<void> {
  return runJob(title, channel, async (cancelled) => {
    if (!(await askTrust())) return;
    showJobs();
    try {
      await work(await unlessCancelled(currentChoices(), cancelled));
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
