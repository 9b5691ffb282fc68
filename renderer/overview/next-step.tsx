import { ArrowRightLeft, FolderOpen, Gauge, Play } from 'lucide-react';
import { type ReactNode, useCallback, useState } from 'react';
import type { Scan } from '../../main/scan/types';
import type { Target } from '../../main/translate/types';
import type { ProjectInfo } from '../../preload/types';
import { request } from '../bridge';
import { plural } from '../format';
import { useJobs } from '../state/jobs';
import { changedPaths, shortPath, useProject } from '../state/project';
import { portAs } from '../state/porting';
import { CommandButton } from '../ui/command-button';
import { useAnswer } from '../ui/use-answer';
import { MODEL_NAMES } from './models';

function Card({ title, text, children }: { title: string; text: ReactNode; children: ReactNode }): ReactNode {
  return (
    <section className="next-step">
      <div>
        <h2>{title}</h2>
        <p className="muted">{text}</p>
      </div>
      <div className="row">{children}</div>
    </section>
  );
}

function Unported({ name, language }: { name: string; language: string }): ReactNode {
  const busy = useJobs((state) => state.running !== undefined);
  const [chosen, setChosen] = useState<string>();
  const usual = useAnswer(useCallback(() => request('port:destination', { choose: false }), []));
  const text = (
    <>
      The source is only read. The port goes to <code>{shortPath(chosen ?? usual.value ?? '…')}</code>{' '}
      <button className="link" onClick={async () => setChosen(await request('port:destination', { choose: true }))}>
        Change…
      </button>
    </>
  );
  return (
    <Card title={`Port ${name} to ${language}`} text={text}>
      <CommandButton id="port-options" label="Options…" disabled={busy} />
      <CommandButton id="port" icon={ArrowRightLeft} label={`Port to ${language}`} primary disabled={busy} />
    </Card>
  );
}

function OnTheCpu({ name }: { name: string }): ReactNode {
  const busy = useJobs((state) => state.running !== undefined);
  return (
    <Card
      title={`${name} runs on the CPU with OpenMP`}
      text="A profile ranks its loops by time. Those that you tick are offloaded in a port; this folder stays as it is."
    >
      <CommandButton id="profile" icon={Gauge} label="Time the loops" disabled={busy} />
      <button className="button primary" disabled={busy} onClick={() => portAs('openmp')}>
        <ArrowRightLeft /> Offload the loops
      </button>
    </Card>
  );
}

export function NextStep({ project, scan }: { project: ProjectInfo; scan: Scan | undefined }): ReactNode {
  const names = useProject((state) => state.targetNames)!;
  const { name, source, port, target, model } = project;
  if (target && !port) return <Unported key={target} name={name} language={names[target].to} />;
  if (target && port) {
    const text = (
      <>
        {plural(changedPaths().length, 'file')} changed or added, from <code>{shortPath(source)}</code> to{' '}
        <code>{shortPath(port)}</code>
      </>
    );
    return (
      <Card title={`${name}, ported to ${names[target].to}`} text={text}>
        <CommandButton id="next-file" label="Review the changes" />
      </Card>
    );
  }
  if (model === 'plain') {
    if (!scan) return null;
    if (scan.models.openmp) return <OnTheCpu name={name} />;
    const others = (Object.keys(scan.models) as (keyof Scan['models'])[]).map((one) => MODEL_NAMES[one]).join(' and ');
    return (
      <Card
        title={
          others ? `${name} uses ${others}, for which there is no translator` : 'There is no GPU code in this folder'
        }
        text="Portwright ports CUDA, OpenACC, OpenMP loops and PyTorch. Open the folder that holds those sources."
      >
        <CommandButton id="open-folder" icon={FolderOpen} label="Open folder…" />
      </Card>
    );
  }
  return (
    <Card
      title={`${name} needs no porting`}
      text={`It is ${names[model as Target]?.to ?? 'Python'} already, and is edited and run in place.`}
    >
      <CommandButton id="run" icon={Play} label="Build and run" />
    </Card>
  );
}
