import { type ReactNode, useCallback, useState } from 'react';
import { createPortal } from 'react-dom';
import type { Places } from '../../main/scan/types';
import { bestMatches } from '../palette/match';
import { Palette } from '../palette/palette';
import { openPlace } from '../state/document';
import { portedPath, useProject } from '../state/project';
import { notify } from '../state/ui';

/** Opens a line of a source file. In a port, that is the original's side of its diff. */
export function openSource(source: string, line?: number): Promise<void> {
  const { port } = useProject.getState().project!;
  return openPlace(port ? { path: portedPath(source), line, side: 'original' } : { path: source, line });
}

/** A scan names its files from the chosen folder. */
export async function openScanned(file: string, line?: number): Promise<void> {
  const { folder } = useProject.getState().project!;
  // A blocker may lie in a header beside the chosen folder.
  const ups = file.match(/^(\.\.\/)*/)![0].length / 3;
  const above = folder.split('/').filter(Boolean);
  if (ups > above.length) {
    return notify({
      tone: 'plain',
      text: `${file} lies outside this folder. A port holds a copy, which can be opened.`,
    });
  }
  return openSource([...above.slice(0, above.length - ups), file.slice(ups * 3)].join('/'), line);
}

function Lines({ title, places, onClose }: { title: string; places: Places; onClose(): void }): ReactNode {
  const find = useCallback(
    (typed: string) =>
      bestMatches(Object.keys(places), (file) => file, typed).flatMap((file) =>
        places[file].map((line) => ({ file, line })),
      ),
    [places],
  );
  return (
    <Palette
      title={title}
      placeholder={`${title}: filter by file`}
      find={find}
      draw={({ file, line }) => (
        <span className="place ellipsis">
          {file}:{line}
        </span>
      )}
      choose={({ file, line }) => void openScanned(file, line)}
      onClose={onClose}
    />
  );
}

/** A figure of the scan, which leads to its lines. */
export function Figure({ of, places, children }: { of: string; places(): Places; children: ReactNode }): ReactNode {
  const [shown, setShown] = useState<Places>();
  return (
    <>
      <button className="link nowrap" title={`Show the lines: ${of}`} onClick={() => setShown(places())}>
        {children}
      </button>
      {shown && createPortal(<Lines title={of} places={shown} onClose={() => setShown(undefined)} />, document.body)}
    </>
  );
}
