import path from 'node:path';
import { app, type BrowserWindow, Menu, protocol } from 'electron';
import type { Emit } from '../../preload/channels';
import { installMenu } from './menu';
import { servePage } from './page';
import { Projects } from './projects';
import { routeRequests } from './router';
import { Shells } from './shells';
import { UserState } from './user-state';
import { createWindow, SCHEME } from './window';
import { Workers } from './workers';

/** The folder named on a command line. Run from a checkout, Electron's first argument is the app itself. */
function folderArgument(argv: string[]): string | undefined {
  const folder = argv.slice(1).filter((one) => !one.startsWith('-'))[process.defaultApp ? 1 : 0];
  return folder && path.resolve(folder);
}

function start(): void {
  const state = new UserState(path.join(app.getPath('userData'), 'state.json'));
  const emit: Emit = (name, payload) => {
    if (!window.isDestroyed() && !window.webContents.isCrashed()) window.webContents.send('event', name, payload);
  };
  const workers = new Workers(emit);
  const projects = new Projects(state, workers);
  const shells = new Shells(emit);

  const first = folderArgument(process.argv) ?? state.data.open?.port ?? state.data.open?.source;
  if (first) projects.openFirst(first);
  // The worker is starting by now, beside the page.
  const window: BrowserWindow = createWindow(state);
  routeRequests({ window, state, workers, projects, shells });
  installMenu(emit);
  // The new page knows nothing of the old one's jobs, and could neither cancel them nor show their results.
  window.webContents.on('render-process-gone', () => void workers.cancel());

  app.on('second-instance', (_, __, ___, data) => {
    const { folder } = data as { folder?: string };
    if (window.isMinimized()) window.restore();
    window.focus();
    if (!folder) return;
    projects.offered = folder;
    emit('project:offered', folder);
  });
  // The page has saved its edits by now. Jobs and shells are process groups of their own, and must be ended.
  app.once('will-quit', (event) => {
    event.preventDefault();
    void Promise.all([workers.shutDown(), shells.closeAll()]).then(() => app.exit());
  });
}

app.setName('Portwright');
app.setPath('userData', path.join(app.getPath('appData'), 'portwright', 'window'));
Menu.setApplicationMenu(null);
protocol.registerSchemesAsPrivileged([
  { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
]);

if (app.requestSingleInstanceLock({ folder: folderArgument(process.argv) })) {
  void app.whenReady().then(() => {
    protocol.handle(SCHEME, servePage);
    start();
  });
} else {
  console.error('Portwright is already running, and has been brought to the front.');
  app.quit();
}
