import path from 'node:path';
import { app, BrowserWindow, dialog, nativeTheme, screen, session } from 'electron';
import { resourcePath } from '../resources';
import type { UserState } from './user-state';

/** The packaged app's fuses deny the file protocol its extra privileges, so the page has a scheme of its own. */
export const SCHEME = 'portwright';
export const PAGE = `${SCHEME}://window/index.html`;

/** Two crashes within this time mean that reloading will not help. */
const CRASH_LOOP_MS = 3000;

function quitOrRestart(reason: string): void {
  const canRestart = !app.commandLine.hasSwitch('disable-gpu');
  const choice = dialog.showMessageBoxSync({
    type: 'error',
    message: 'The window keeps crashing',
    detail: `Cause: ${reason}. Your edits are on disk.`,
    buttons: canRestart ? ['Quit', 'Restart without graphics acceleration'] : ['Quit'],
    cancelId: 0,
  });
  // An AppImage's own files are unmounted when it ends.
  const execPath = process.env.APPIMAGE ?? process.execPath;
  if (choice === 1) app.relaunch({ execPath, args: [...process.argv.slice(1), '--disable-gpu'] });
  app.quit();
}

export function createWindow(state: UserState): BrowserWindow {
  const area = screen.getPrimaryDisplay().workAreaSize;
  const { width = 1440, height = 900, maximized } = state.data.window ?? {};
  const window = new BrowserWindow({
    width: Math.min(width, area.width),
    height: Math.min(height, area.height),
    minWidth: 900,
    minHeight: 560,
    title: 'Portwright',
    icon: resourcePath('icons/icon.png'),
    autoHideMenuBar: true,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#16181d' : '#ffffff',
    webPreferences: {
      preload: path.join(import.meta.dirname, 'preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      // The spell checker would download dictionaries.
      spellcheck: false,
    },
  });
  if (maximized) window.maximize();
  window.on('close', () => {
    const { width, height } = window.getNormalBounds();
    state.update({ window: { width, height, maximized: window.isMaximized() } });
  });

  session.defaultSession.setSpellCheckerLanguages([]);
  session.defaultSession.setPermissionRequestHandler((_, __, answer) => answer(false));
  window.webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  window.webContents.on('will-navigate', (event) => event.preventDefault());

  let lastCrash = 0;
  window.webContents.on('render-process-gone', (_, { reason }) => {
    if (reason === 'clean-exit' || window.isDestroyed()) return;
    if (Date.now() - lastCrash < CRASH_LOOP_MS) return quitOrRestart(reason);
    lastCrash = Date.now();
    setImmediate(() => void window.loadURL(PAGE));
  });

  void window.loadURL(PAGE);
  return window;
}
