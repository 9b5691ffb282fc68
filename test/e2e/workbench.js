// Starts the real app for a test, with a home folder of its own, and wraps what tests do over and over.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { _electron, test as base, expect } from '@playwright/test';
import { electronRuntime, sandboxSwitches } from '../../scripts/electron-runtime.js';

export const root = path.resolve(import.meta.dirname, '../..');
export const dataHome = process.env.XDG_DATA_HOME ?? path.join(os.homedir(), '.local/share');
/** Long enough for a compiler on a busy machine. */
export const COMPILING = { timeout: 150_000 };

let runtime;

export function writeFiles(folder, files) {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text, 'latin1');
  }
  return folder;
}

export function newHome() {
  const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'portwright-window-')));
  return writeFiles(home, { '.bashrc': "PS1='\\W\\$ '\n" });
}

export async function launch(home, { folder, env, executable, size = [1280, 720] } = {}) {
  runtime ??= electronRuntime();
  const app = await _electron.launch({
    executablePath: executable ?? runtime.executable,
    args: [...sandboxSwitches(), ...(executable ? [] : [root]), ...(folder ? [folder] : [])],
    cwd: home,
    env: {
      ...process.env,
      HOME: home,
      XDG_CONFIG_HOME: path.join(home, '.config'),
      XDG_DATA_HOME: dataHome,
      SHELL: '/bin/bash',
      ...env,
    },
  });
  const page = await app.firstWindow();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  await app.evaluate(({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setContentSize(...size), size);
  const button = (name) => page.getByRole('button', { name, exact: typeof name === 'string' });
  const terminal = page.locator('.terminal-screen');
  return {
    app,
    page,
    errors,
    button,
    terminal,
    status: page.getByRole('contentinfo'),
    tab: (name) => page.getByRole('tab', { name }),
    file: (name) => page.getByRole('tree', { name: 'Files' }).locator(`[title="${name}"]`),
    side: (name) => page.locator(`.diff-side.${name}`),
    /** The system's own dialogs are the one thing that a test cannot click. */
    answerDialogs: (file) =>
      app.evaluate(({ dialog }, file) => {
        dialog.showOpenDialog = async () => ({ filePaths: [file] });
        dialog.showSaveDialog = async () => ({ filePath: file });
      }, file),
    async command(title) {
      await page.keyboard.press('Control+Shift+P');
      await page.getByRole('combobox', { name: 'Command palette' }).fill(title);
      await page.keyboard.press('Enter');
    },
    async type(command) {
      await terminal.click();
      await page.keyboard.insertText(command);
      await page.keyboard.press('Enter');
    },
  };
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern
  home: async ({}, use) => {
    const home = newHome();
    await use(home);
    fs.rmSync(home, { recursive: true, force: true });
  },
  open: async ({ home }, use, info) => {
    const windows = [];
    await use(async (options) => windows[windows.push(await launch(home, options)) - 1]);
    for (const { app, page, errors } of windows) {
      if (info.errors.length > 0) await page.screenshot({ path: info.outputPath('failure.png') }).catch(() => {});
      await app.close();
      expect(errors).toEqual([]);
    }
  },
});

export { expect };
