import './profile.css';
import { ExternalLink, Gauge } from 'lucide-react';
import { type ReactNode, useCallback, useState } from 'react';
import type { Profile, Profiler } from '../../main/profile/types';
import { request } from '../bridge';
import { duration } from '../format';
import { useJobs } from '../state/jobs';
import { selectionOf, useMachine } from '../state/machine';
import { useProfile } from '../state/profile';
import { needsPort, useProject } from '../state/project';
import { Banner } from '../ui/banner';
import { CommandButton } from '../ui/command-button';
import { Empty } from '../ui/empty';
import { Picker } from '../ui/picker';
import { useAnswer } from '../ui/use-answer';
import { RowTable } from './row-table';
import { Timeline } from './timeline';

/** The choice of profiler. One that is missing says how to get it. */
export function ProfileTools(): ReactNode {
  const tool = useProfile((state) => state.tool);
  const unported = useProject((state) => needsPort(state.project!));
  const busy = useJobs((state) => state.running !== undefined);
  const { host, toolchain: chosen } = selectionOf(useMachine());
  const toolchain = !unported && chosen?.ready ? chosen.id : undefined;
  const { value: tools } = useAnswer(
    useCallback(async () => (toolchain ? request('profile:tools', { host, toolchain }) : undefined), [host, toolchain]),
  );
  return (
    <div className="row profile-tools">
      {tools && (
        <Picker
          label="Profiler"
          value={tool}
          options={tools
            .filter(({ id }) => id !== 'debugger')
            .map(({ id, name, problem }) => ({ value: id, label: name, detail: problem, disabled: problem !== null }))}
          onChange={(value) => useProfile.setState({ tool: value as Profiler })}
        />
      )}
      <CommandButton id="profile" icon={Gauge} label="Run and profile" small disabled={busy || unported} />
    </div>
  );
}

function Results({ profile }: { profile: Profile }): ReactNode {
  const { rows, timeline, seconds, deviceName, original, report, remarks } = profile;
  const [pointed, setPointed] = useState<number>();
  return (
    <div className="profile">
      {rows.length > 0 && <RowTable rows={rows} onPoint={setPointed} />}
      <div className="profile-side" tabIndex={0}>
        <p>
          <strong>{duration(seconds)}</strong> in all on {deviceName}
          {original && `; the original took ${duration(original.seconds)} on ${original.deviceName}`}.
        </p>
        {timeline.length > 0 && <Timeline rows={rows} spans={timeline} pointed={pointed} />}
        {report && (
          <button className="button small" onClick={() => request('profile:open-report')}>
            <ExternalLink /> Open Advisor's report
          </button>
        )}
        {remarks.map((remark) => (
          <p key={remark} className="muted">
            {remark}
          </p>
        ))}
      </div>
    </div>
  );
}

export function ProfilePane(): ReactNode {
  const { profile, problem } = useProfile();
  if (problem) return <Banner tone="bad" text={problem} />;
  if (profile) return <Results key={profile.date} profile={profile} />;
  return (
    <Empty
      title="No profile yet"
      text="Run and profile times each kernel and copy, and sets it beside the last run and the original."
    />
  );
}
