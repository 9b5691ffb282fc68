import { CircleCheck, File, FileDiff, FilePen, FilePlus, FileX, GitMerge, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FileState } from '../../main/port/types';
import { SeverityIcon } from '../ui/severity';
import { foldersAbove } from './rows';

type Progress = Pick<FileState, 'hunks' | 'reviewedHunks' | 'notes'>;

const STATUSES: Record<FileState['status'], [LucideIcon, string]> = {
  mirrored: [File, 'unchanged'],
  ported: [FileDiff, 'ported'],
  added: [FilePlus, 'added'],
  edited: [FilePen, 'edited by hand'],
  conflict: [GitMerge, 'in conflict'],
  deleted: [FileX, 'deleted'],
};

export function FileIcon({ state }: { state?: FileState }): ReactNode {
  if (!state) return <File />;
  const [Icon, label] = STATUSES[state.status];
  return <Icon className={`status-${state.status}`} role="img" aria-label={label} />;
}

export function FileProgress({ hunks, reviewedHunks, notes }: Progress): ReactNode {
  const worst = (['blocker', 'check', 'tip'] as const).find((severity) => notes[severity] > 0);
  return (
    <span className="file-progress">
      {worst && <SeverityIcon severity={worst} />}
      {hunks > reviewedHunks && (
        <span title={`${reviewedHunks} of ${hunks} hunks reviewed`}>
          {reviewedHunks > 0 && `${reviewedHunks}/`}
          {hunks}
        </span>
      )}
      {hunks > 0 && hunks === reviewedHunks && <CircleCheck className="good" role="img" aria-label="reviewed" />}
    </span>
  );
}

export function progressByFolder(states: ReadonlyMap<string, FileState>): Map<string, Progress> {
  const folders = new Map<string, Progress>();
  for (const state of states.values()) {
    for (const folder of foldersAbove(state.path)) {
      const sum = folders.get(folder) ?? { hunks: 0, reviewedHunks: 0, notes: { blocker: 0, check: 0, tip: 0 } };
      sum.hunks += state.hunks;
      sum.reviewedHunks += state.reviewedHunks;
      for (const severity of ['blocker', 'check', 'tip'] as const) sum.notes[severity] += state.notes[severity];
      folders.set(folder, sum);
    }
  }
  return folders;
}
