import './welcome.css';
import { FilePlus, FolderOpen, Library, Wrench, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { projectKey } from '../../preload/project-key';
import icon from '../../resources/icons/icon.svg';
import { request } from '../bridge';
import { baseName } from '../format';
import { shortPath, useProject } from '../state/project';
import { switchProject } from '../state/session';
import { CommandButton } from '../ui/command-button';
import { Prose } from '../ui/prose';
import { useAnswer } from '../ui/use-answer';

const MOST_RECENT = 6;

async function forget(key: string): Promise<void> {
  await request('project:forget', key);
  useProject.setState(({ recent }) => ({ recent: recent?.filter((one) => projectKey(one) !== key) }));
}

function Recent(): ReactNode {
  const recent = useProject((state) => state.recent) ?? [];
  if (recent.length === 0) return <p className="muted">Folders that you open are listed here.</p>;
  return (
    <ul>
      {recent.slice(0, MOST_RECENT).map((one) => {
        const key = projectKey(one);
        return (
          <li key={key}>
            <button className="entry" onClick={() => switchProject(() => request('project:reopen', key))}>
              <strong className="ellipsis">{baseName(key)}</strong>
              <span className="ellipsis muted">{shortPath(key)}</span>
            </button>
            <button
              className="button quiet icon"
              aria-label={`Remove ${baseName(key)} from this list`}
              onClick={() => forget(key)}
            >
              <X />
            </button>
          </li>
        );
      })}
    </ul>
  );
}

const loadSamples = () => request('samples:bundled');

function Samples(): ReactNode {
  const { value: samples = [], problem } = useAnswer(loadSamples);
  if (problem) return <p className="bad">{problem}</p>;
  return (
    <ul>
      {samples.map(({ id, name, description, languages }) => (
        <li key={id}>
          <button className="entry" onClick={() => switchProject(() => request('samples:create', id))}>
            <span className="row">
              <strong>{name}</strong>
              <span className="chip">{languages.join(', ')}</span>
            </span>
            <span className="muted">
              <Prose text={description} />
            </span>
          </button>
        </li>
      ))}
    </ul>
  );
}

export function Welcome(): ReactNode {
  return (
    <main className="welcome">
      <header>
        <img src={icon} alt="" width={52} height={52} />
        <div>
          <h1>Portwright</h1>
          <p className="muted">Port GPU code to other hardware, and see whether the result is right.</p>
        </div>
      </header>
      <div>
        <section>
          <h2>Start</h2>
          <div className="row">
            <CommandButton id="open-folder" icon={FolderOpen} label="Open folder…" primary />
            <CommandButton id="new-project" icon={FilePlus} label="New SYCL project…" />
          </div>
        </section>
        <section>
          <h2>Recent</h2>
          <Recent />
        </section>
      </div>
      <div>
        <section>
          <h2>Try a sample</h2>
          <Samples />
        </section>
        <section className="row">
          <CommandButton id="samples" icon={Library} label="More samples…" small />
          <CommandButton id="machine" icon={Wrench} label="Toolchains and hosts…" small />
        </section>
      </div>
    </main>
  );
}
