import './port-options.css';
import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { request } from '../bridge';
import { shortPath, useProject } from '../state/project';
import { port, setPortOptions } from '../state/session';
import { closeDialog, openDialog } from '../state/ui';
import { Dialog } from '../ui/dialog';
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

export function OptionsDialog(): ReactNode {
  const { options, port: ported } = useProject((state) => state.project)!;
  const { engine = BUILT_IN, buildTarget, root, includeFolders = [] } = options;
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
        <EnginePicker label="Translator" value={engine} onChange={(engine) => setPortOptions({ engine })} />
        <label htmlFor="build-target">Build target</label>
        <input
          id="build-target"
          placeholder="all; or port only one Make or CMake target"
          defaultValue={buildTarget}
          onChange={(event) => setPortOptions({ buildTarget: event.target.value.trim() })}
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
