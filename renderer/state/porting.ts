import type { PortOptions } from '../../main/port/types';
import type { Target } from '../../main/translate/types';
import { request } from '../bridge';
import { plural } from '../format';
import { closeProjectShells } from '../terminal/terminals';
import { openPlace, reloadDocument } from './document';
import { refreshHistory, runJob } from './jobs';
import { useMachine } from './machine';
import { blockerCount, changedPaths, refreshListing, shortPath, useProject } from './project';
import { enter, switchTarget } from './session';
import { notify, showPanel } from './ui';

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
      await closeProjectShells();
      await enter(project, { picked: useMachine.getState().picked });
    }
    const changed = changedPaths();
    const blockers = blockerCount(useProject.getState());
    const first = conflicts[0]?.file ?? (before.port ? undefined : mostChanged(changed, project.folder));
    if (first) await openPlace({ path: first }, { hunk: 'first' });
    const open = [conflicts.length && plural(conflicts.length, 'conflict'), blockers && plural(blockers, 'blocker')];
    const left = open.filter(Boolean).join(' and ');
    if (left) showPanel('notes');
    const text = `Ported ${plural(changed.length, 'file')} to ${shortPath(project.port!)}${left && `, with ${left}`}.`;
    notify({ tone: left ? 'plain' : 'good', text });
  });
}

/** A file of the chosen folder comes before the shared headers beside it. */
function mostChanged(paths: string[], folder: string): string | undefined {
  const hunks = (path: string): number => useProject.getState().states.get(path)?.hunks ?? 0;
  const isOwn = (path: string): number => Number(path.startsWith(`${folder}/`));
  return paths.toSorted((a, b) => isOwn(b) - isOwn(a) || hunks(b) - hunks(a))[0];
}
