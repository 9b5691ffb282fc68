import './samples.css';
import { lazy, type ReactNode, Suspense, useCallback, useEffect, useState } from 'react';
import type { Sample } from '../../main/samples/types';
import { request } from '../bridge';
import { plural } from '../format';
import { cancelJob, runJob, useJobs } from '../state/jobs';
import { switchProject } from '../state/session';
import { Banner } from '../ui/banner';
import { Dialog } from '../ui/dialog';
import { Empty } from '../ui/empty';
import { List } from '../ui/list';
import { Picker } from '../ui/picker';
import { Spinner } from '../ui/spinner';
import { useAnswer } from '../ui/use-answer';

const Readme = lazy(() => import('./readme'));

const anyOf = (any: string, values: string[]) => [
  { value: '', label: any },
  ...values.map((value) => ({ value, label: value })),
];
const LANGUAGES = anyOf('Any language', ['CUDA', 'SYCL', 'OpenMP', 'C++', 'C', 'Fortran', 'Python']);
const DEVICES = anyOf('Any device', ['CPU', 'GPU']);

function About({ sample: { id, needs, description } }: { sample: Sample }): ReactNode {
  const { value, problem } = useAnswer(useCallback(() => request('samples:readme', id), [id]));
  return (
    <div className="column grow">
      {needs.length > 0 && (
        <Banner tone="warning" text={`Besides a compiler, this sample needs ${needs.join(', ')}.`} />
      )}
      <article key={id} className="readme" tabIndex={0} aria-label="README">
        <Suspense>{value !== undefined && <Readme text={value || description} />}</Suspense>
        {problem}
      </article>
    </div>
  );
}

export function SamplesDialog(): ReactNode {
  const [filter, setFilter] = useState({ search: '', language: '', device: '' });
  const [samples, setSamples] = useState<Sample[]>();
  const [active, setActive] = useState(0);
  const [problem, setProblem] = useState<string>();
  const cloning = useJobs((state) => state.running?.channel === 'clone-samples');
  const fail = (error: Error): void => setProblem(error.name === 'AbortError' ? undefined : error.message);
  useEffect(() => {
    request('samples:list', filter).then((found) => (setSamples(found), setActive(0)), fail);
  }, [filter]);

  const sample = samples?.[active];
  const addSamples = (work: Promise<void>): void =>
    void work.then(() => (setProblem(undefined), setFilter((old) => ({ ...old }))), fail);
  const create = (id: string): void => void switchProject(() => request('samples:create', id)).catch(fail);
  const footer = (
    <>
      {cloning && <Spinner text="Cloning oneAPI-samples…" />}
      <button
        className="button"
        onClick={() =>
          cloning ? cancelJob() : addSamples(runJob('Cloning', 'clone-samples', () => request('samples:clone')))
        }
      >
        {cloning ? 'Cancel' : 'Clone oneAPI-samples from GitHub'}
      </button>
      <button className="button" disabled={cloning} onClick={() => addSamples(request('samples:choose-checkout'))}>
        Use a checkout…
      </button>
      <span className="spacer" />
      <button className="button primary" disabled={!sample || cloning} onClick={() => create(sample!.id)}>
        Create project
      </button>
    </>
  );
  return (
    <Dialog title="Samples" kind="large" footer={footer}>
      <div className="row sample-filters">
        <input
          data-autofocus
          className="grow"
          type="search"
          aria-label="Search samples"
          placeholder="Search"
          onChange={(event) => setFilter({ ...filter, search: event.target.value })}
        />
        <Picker
          label="Language"
          value={filter.language}
          options={LANGUAGES}
          onChange={(language) => setFilter({ ...filter, language })}
        />
        <Picker
          label="Kind of device"
          value={filter.device}
          options={DEVICES}
          onChange={(device) => setFilter({ ...filter, device })}
        />
        <span className="muted nowrap">{samples && plural(samples.length, 'sample')}</span>
      </div>
      {problem && <Banner tone="bad" text={problem} />}
      {samples?.length === 0 && (
        <Empty title="No sample matches" text="Try fewer words, or add oneAPI's samples below." />
      )}
      {sample && (
        <div className="samples">
          <List
            id="samples"
            label="Samples"
            role="listbox"
            count={samples.length}
            rowHeight={46}
            active={active}
            onActive={setActive}
            onChoose={(index, byKeyboard) => byKeyboard && create(samples[index].id)}
            row={(index) => {
              const { name, description, origin, languages, devices } = samples[index];
              const children = (
                <div className="grow">
                  <p className="ellipsis">{name}</p>
                  <p className="ellipsis muted">
                    {[origin === 'bundled' ? 'bundled' : 'oneAPI', ...languages, ...devices].join(' · ')}
                  </p>
                </div>
              );
              return { title: description, children };
            }}
          />
          <About sample={sample} />
        </div>
      )}
    </Dialog>
  );
}
