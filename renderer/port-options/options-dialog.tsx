import './port-options.css';
import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PortOptions } from '../../main/port/types';
import { request } from '../bridge';
import { KINDS } from '../settings/fields';
import { shortPath, useProject } from '../state/project';
import { port, setPortOptions } from '../state/porting';
import { closeDialog, openDialog } from '../state/ui';
import { Dialog } from '../ui/dialog';
import { Picker } from '../ui/picker';
import { BUILT_IN, EnginePicker } from './engine-picker';

async function withFolder(take: (folder: string) => void): Promise<void> {
  const folder = await request('port:choose-folder');
  if (folder) take(folder);
}

function HeaderFolders({ folders }: { folders: string[] }): ReactNode {
  const set = (includeFolders: string[]): void => setPortOptions({ includeFolders: [...new Set(includeFolders)] });
  return (
    <div>
      {folders.map((folder) => (
        <div key={folder} className="row">
          <code className="ellipsis grow" title={folder}>
            {shortPath(folder)}
          </code>
          <button
            className="button quiet icon"
            aria-label={`Remove ${folder}`}
            onClick={() => set(folders.filter((one) => one !== folder))}
          >
            <X />
          </button>
        </div>
      ))}
      <button className="button small" onClick={() => withFolder((folder) => set([...folders, folder]))}>
        <Plus /> Add a folder…
      </button>
    </div>
  );
}

const DIALECTS = [
  { value: 'dpcpp', label: 'DPC++', detail: 'For icpx and intel/llvm, with their extensions' },
  { value: 'standard', label: 'Standard SYCL 2020', detail: 'No vendor extension, so that AdaptiveCpp builds it too' },
];
const MEMORIES = [
  { value: 'usm', label: 'Pointers (USM)', detail: 'As in the original' },
  { value: 'buffers', label: 'Buffers and accessors', detail: 'Where each allocation can be followed to its kernels' },
];

function SyclOptions({ dialect = 'dpcpp', memory = 'usm' }: PortOptions): ReactNode {
  const set = (name: keyof PortOptions) => (value: string) => setPortOptions({ [name]: value });
  return (
    <>
      <span>Dialect</span>
      <Picker label="Dialect" value={dialect} options={DIALECTS} onChange={set('dialect')} />
      <span>Memory</span>
      <Picker label="Memory" value={memory} options={MEMORIES} onChange={set('memory')} />
    </>
  );
}

/** Only the built-in translator has another dialect or buffers. */
const chooseEngine = (engine: string): void => setPortOptions({ engine, dialect: 'dpcpp', memory: 'usm' });

export function OptionsDialog(): ReactNode {
  const { name, options, target, port: ported } = useProject((state) => state.project)!;
  const { engine = BUILT_IN, buildTarget, root, includeFolders = [], exclude = [] } = options;
  const footer = (
    <>
      {ported && (
        <button className="button" onClick={() => openDialog('comparison')}>
          Compare translators…
        </button>
      )}
      <span className="spacer" />
      <button className="button primary" onClick={() => (closeDialog(), port())}>
        {ported ? 'Port again' : 'Port'}
      </button>
    </>
  );
  return (
    <Dialog title="Port options" footer={footer}>
      <div className="port-options">
        <span>Translator</span>
        <EnginePicker label="Translator" value={engine} onChange={chooseEngine} />
        {target === 'sycl' && engine === BUILT_IN && <SyclOptions {...options} />}
        <label htmlFor="build-target">Build target</label>
        <input
          id="build-target"
          placeholder="all; or port only one Make or CMake target"
          defaultValue={buildTarget}
          onChange={(event) => setPortOptions({ buildTarget: event.target.value.trim() })}
        />
        <label htmlFor="leave-out">Leave out</label>
        <textarea
          id="leave-out"
          rows={2}
          placeholder={`folders or files below ${name}, one a line`}
          defaultValue={KINDS.lines.write(exclude)}
          onChange={(event) =>
            setPortOptions({ exclude: KINDS.lines.read(event.target.value).map((line) => line.trim()) })
          }
        />
        <span>Root</span>
        <div className="row">
          <span className="ellipsis grow muted" title={root}>
            {root ? shortPath(root) : 'The folder that holds all that it uses'}
          </span>
          <button className="button small" onClick={() => withFolder((root) => setPortOptions({ root }))}>
            Change…
          </button>
        </div>
        <span>More headers</span>
        <HeaderFolders folders={includeFolders} />
      </div>
    </Dialog>
  );
}
