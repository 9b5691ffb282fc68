// Keeps the window in step with what other programs write.
import type { Events } from '../../preload/channels';
import { listen, request } from '../bridge';
import { forgetScans } from '../overview/scans';
import { reloadDocument, useDocument } from './document';
import { refreshHistory, useJobs } from './jobs';
import { refreshListing, refreshStates, useProject } from './project';
import { notify, reportError } from './ui';

async function followDisk({ paths, relist }: Events['files:changed']): Promise<void> {
  if (!useProject.getState().project || useJobs.getState().running?.channel === 'port') return;
  if (!useProject.getState().project?.port) forgetScans();
  const shown = useDocument.getState().destination?.path;
  await Promise.all([
    relist ? refreshListing() : refreshStates(paths),
    shown && (relist || paths.includes(shown)) && reloadDocument(),
    useJobs.getState().history.length > 0 && refreshHistory(),
  ]);
}

export function listenToDisk(): void {
  listen('files:changed', (change) => void followDisk(change).catch(reportError));
  listen('files:unwatched', (cause) =>
    notify({
      tone: 'bad',
      text: `Changes made in other programs will not appear until you open the project again: ${cause}`,
    }),
  );
  listen('source:changed', async () => {
    forgetScans();
    useProject.setState({ sourceChanged: await request('port:source-changed') });
  });
}
