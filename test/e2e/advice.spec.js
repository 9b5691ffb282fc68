// Advice that names an option of the command line comes with a way to follow it in the window.
import fs from 'node:fs';
import { expectUsable } from './looks.js';
import { portedScale, scaleProject } from './projects.js';
import { expect, test } from './workbench.js';

test('a folder that is too deep is left out from the message that names it', async ({ home, open }) => {
  const folder = scaleProject(home, { [`${'a/'.repeat(70)}deep.txt`]: '' });
  const { page, file } = await open({ folder });
  const portOptionsIn = (role) => page.getByRole(role).getByRole('button', { name: 'Port options…', exact: true });
  await expect(portOptionsIn('main')).toBeVisible();
  await expectUsable(page);
  await portOptionsIn('alert').click();
  await page.getByLabel('Leave out').fill('a');
  await expectUsable(page);
  await page.getByRole('dialog').getByRole('button', { name: 'Port', exact: true }).click();
  await expect(file('scale.cpp')).toBeVisible();
  await expect(file('a')).toHaveCount(0);
});

test('a source that cannot be ported is left out from its note', async ({ home, open }) => {
  const { page, port } = await portedScale(home, open, { files: { 'broken.cu': 'not\0text' } });
  const notes = page.getByRole('tree', { name: 'Notes' });
  await expect(notes).toContainText('could not be ported');
  await expectUsable(page);
  await notes.getByRole('button', { name: 'Port options…' }).click({ timeout: 30_000 });
  await page.getByLabel('Leave out').fill('broken.cu');
  await page.getByRole('dialog').getByRole('button', { name: 'Port again' }).click();
  await expect(page.getByRole('region', { name: 'Panel' })).toContainText('No notes');
  expect(fs.readdirSync(port).filter((name) => name.startsWith('broken'))).toEqual([]);
});

test('a window that keeps crashing offers to start without the GPU', async ({ home, open }) => {
  const { app, button } = await open({ folder: scaleProject(home) });
  await expect(button('Port to SYCL')).toBeVisible();
  const restartedWith = await app.evaluate(async ({ app, BrowserWindow, dialog }) => {
    const { quit } = app;
    let args = [];
    dialog.showMessageBoxSync = ({ buttons }) => buttons.findIndex((label) => label.startsWith('Restart'));
    app.relaunch = (options) => (args = options.args);
    app.quit = () => {};
    const [{ webContents }] = BrowserWindow.getAllWindows();
    for (let crash = 0; crash < 2; crash++) webContents.emit('render-process-gone', {}, { reason: 'crashed' });
    app.quit = quit;
    // The first crash reloads the page, and a quit that meets the start of that is lost.
    await new Promise((resolve) => webContents.once('did-finish-load', resolve));
    return args;
  });
  expect(restartedWith).toContain('--disable-gpu');
});
