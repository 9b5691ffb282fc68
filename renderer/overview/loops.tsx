import { type ReactNode, useCallback } from 'react';
import type { ListedLoop } from '../../main/port/loops';
import type { ProjectInfo } from '../../preload/types';
import { baseName, duration } from '../format';
import { useProfile } from '../state/profile';
import { setPortOptions } from '../state/porting';
import { Banner } from '../ui/banner';
import { Bar } from '../ui/bar';
import { Prose } from '../ui/prose';
import { useAnswer } from '../ui/use-answer';
import { openSource } from './figure';
import { hostLoops } from './scans';
import { Table } from './table';
import { Waiting } from './waiting';

/** The loops that the host's threads share out, slowest first, with a tick for each that the port offloads. */
export function Loops({ project }: { project: ProjectInfo }): ReactNode {
  const { source, port, options } = project;
  const profiled = useProfile((state) => state.profile?.date);
  const { value: loops, problem } = useAnswer(
    useCallback(() => hostLoops(port ?? source, profiled), [source, port, profiled]),
  );
  if (problem) return <Banner tone="warning" text={`The loops were not analysed. ${problem}`} />;
  if (!loops) return <Waiting text="Analysing the loops…" task="scan:loops" />;

  const safe = loops.filter((loop) => !loop.reason);
  const picked = safe.filter(({ id }) => !Array.isArray(options.loops) || options.loops.includes(id));
  const longest = loops[0]?.seconds;
  const toggle = (loop: ListedLoop): void => {
    // The loops of one `parallel` region go or stay together.
    const together = safe.filter(
      (one) => one === loop || (one.regionLine && one.regionLine === loop.regionLine && one.file === loop.file),
    );
    const next = picked.includes(loop) ? picked.filter((one) => !together.includes(one)) : [...picked, ...together];
    setPortOptions({ loops: safe.every((one) => next.includes(one)) ? 'safe' : next.map(({ id }) => id) });
  };
  return (
    <Table
      title="Loops to offload"
      className="loops"
      columns={['In', 'At', ...(longest ? ['Time on the CPU'] : []), 'Outlook']}
      items={loops}
      cells={(loop) => [
        <label className="check">
          <input
            type="checkbox"
            checked={picked.includes(loop)}
            disabled={loop.reason !== undefined}
            onChange={() => toggle(loop)}
          />
          {loop.procedure}
        </label>,
        <button className="link place nowrap" title={loop.file} onClick={() => openSource(loop.file, loop.line)}>
          {baseName(loop.file)}:{loop.line}
        </button>,
        ...(longest
          ? [loop.seconds && <Bar share={loop.seconds / longest} tone="accent" text={duration(loop.seconds)} />]
          : []),
        loop.reason ? (
          <Prose text={`Stays on the host: ${loop.reason}.`} />
        ) : (
          <span className="muted">Safe to offload</span>
        ),
      ]}
    />
  );
}
