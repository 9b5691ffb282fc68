import { create } from 'zustand';
import type { BuildResult, Diagnostic } from '../../main/build/types';
import type { HistoryEntry, VerifyResult } from '../../main/verify/types';
import type { TaskName } from '../../main/app/worker/protocol';
import { request } from '../bridge';
import { writeJobOutput } from '../terminal/terminals';
import { saveNow } from './document';
import { isStillOpen, needsPort, useProject } from './project';
import { notify } from './ui';

export interface LinkedDiagnostic extends Diagnostic {
  /** Whether `file` is in the tree. */
  linked: boolean;
  origin?: { source: string; line: number };
}

interface JobsState {
  running?: { title: string; channel: TaskName; cancel: AbortController; step?: string; lastLine?: string };
  build?: Omit<BuildResult, 'diagnostics'> & { diagnostics: LinkedDiagnostic[] };
  /** The last verification since the project was opened. */
  result?: VerifyResult;
  history: HistoryEntry[];
}

export const useJobs = create<JobsState>(() => ({ history: [] }));

export async function refreshHistory(): Promise<void> {
  const { project } = useProject.getState();
  const history = project && !needsPort(project) ? await request('job:history') : [];
  if (isStillOpen(project)) useJobs.setState({ history });
}

/** Runs one job at a time. `channel` names the worker's call, for cancelling. */
export async function runJob(
  title: string,
  channel: TaskName,
  work: (cancelled: AbortSignal) => Promise<void>,
): Promise<void> {
  const { running } = useJobs.getState();
  if (running)
    return notify({ tone: 'plain', text: `${running.title} is still under way. Wait for it, or cancel it.` });
  notify(undefined);
  const cancel = new AbortController();
  useJobs.setState({ running: { title, channel, cancel } });
  try {
    await saveNow();
    await work(cancel.signal);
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
  if (!running) return;
  running.cancel.abort();
  await request('app:cancel', running.channel);
}
