import './overview.css';
import { type ReactNode, useCallback } from 'react';
import type { Scan } from '../../main/scan/types';
import type { Target } from '../../main/translate/types';
import type { ProjectInfo } from '../../preload/types';
import { number, plural } from '../format';
import { useProject } from '../state/project';
import { switchTarget } from '../state/session';
import { useUi } from '../state/ui';
import { AdviceButton } from '../ui/advice-button';
import { Banner } from '../ui/banner';
import { useAnswer } from '../ui/use-answer';
import { Dependencies, Findings, Models } from './inventory';
import { Loops } from './loops';
import { MODEL_NAMES, sourceModel } from './models';
import { NextStep } from './next-step';
import { inventory, outlook } from './scans';
import { Table } from './table';
import { Waiting } from './waiting';

function Outlook({ project, target }: { project: ProjectInfo; target: Target }): ReactNode {
  const { source, options } = project;
  const { to } = useProject((state) => state.targetNames)![target];
  const { value, problem } = useAnswer(useCallback(() => outlook(source, target, options), [source, target, options]));
  if (problem)
    return (
      <p className="muted">
        No forecast for {to}. {problem} <AdviceButton message={problem} link />
      </p>
    );
  if (!value) return <Waiting text={`Trying the port to ${to}…`} task="scan:outlook" />;
  const blocked = value.files - value.automatic;
  return (
    <>
      <section>
        <h3>Porting to {to}</h3>
        <p>
          The built-in translator changes <strong>{plural(value.changed, 'file')}</strong>
          {value.added > 0 && ` and adds ${number(value.added)}`}. It leaves{' '}
          {blocked > 0 ? `blockers in ${plural(blocked, 'file')}` : 'no blocker'}.
        </p>
      </section>
      <Findings title="Blockers by cause" findings={value.blockers} />
      <Table
        title="Suggested order"
        columns={['Folder', 'Files', 'Blockers']}
        items={value.order.length > 1 ? value.order : []}
        cells={({ folder, files, blockers }) => [folder, number(files), number(blockers)]}
      />
    </>
  );
}

/** A code with several back ends can be ported in more ways than the one that is chosen. */
function OtherTargets({ project, scan }: { project: ProjectInfo; scan: Scan }): ReactNode {
  const names = useProject((state) => state.targetNames)!;
  const others = (Object.keys(names) as Target[]).filter(
    (one) => one !== project.target && sourceModel(scan, one) && sourceModel(scan, one) !== 'openmp',
  );
  if (others.length === 0) return null;
  return (
    <div className="row">
      <span className="muted">This code can also go from</span>
      {others.map((target) => (
        <button key={target} className="button small" onClick={() => switchTarget(target)}>
          {MODEL_NAMES[sourceModel(scan, target)!]} to {names[target].to}
        </button>
      ))}
    </div>
  );
}

export function Overview({ project }: { project: ProjectInfo }): ReactNode {
  const { source, target } = project;
  const { value: scan, problem } = useAnswer(useCallback(() => inventory(source), [source]));
  // Each key pressed in the dialog would start another trial port.
  const choosingOptions = useUi((state) => state.dialog === 'port-options');
  const offloads =
    (target === 'openmp' || project.model === 'plain') && scan && sourceModel(scan, 'openmp') === 'openmp';
  return (
    <div className="overview" tabIndex={0}>
      <NextStep project={project} scan={scan} />
      {problem && <Banner tone="warning" text={`The source was not scanned. ${problem}`} />}
      {!scan && !problem && <Waiting text="Scanning the source…" task="scan:inventory" />}
      {scan && (
        <>
          {offloads && <Loops project={project} />}
          <Models scan={scan} />
          {target && !offloads && !choosingOptions && sourceModel(scan, target) && (
            <Outlook project={project} target={target} />
          )}
          <OtherTargets project={project} scan={scan} />
          <Dependencies scan={scan} />
        </>
      )}
    </div>
  );
}
