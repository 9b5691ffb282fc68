import { goToLine, portedScale, processesIn, sleepersIn, slowProject } from './projects.js';
import { expect, test } from './workbench.js';

async function crashWorker(app) {
  const workers = () =>
    app.evaluate(({ app }) =>
      app.getAppMetrics().flatMap(({ name, pid }) => (name === 'Portwright worker' ? pid : [])),
    );
  await expect.poll(workers).toHaveLength(1);
  const [worker] = await workers();
  process.kill(worker, 'SIGKILL');
  await expect.poll(workers).not.toContain(worker);
}

/** Playwright lets go of a page that has crashed, so this gives a way to run code in the new one. */
async function crashPage(app) {
  await app.evaluate(({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    const reloaded = new Promise((resolve) => webContents.once('did-finish-load', () => resolve()));
    process.kill(webContents.getOSProcessId(), 'SIGKILL');
    return reloaded;
  });
  return (code) =>
    app.evaluate(
      ({ BrowserWindow }, code) => BrowserWindow.getAllWindows()[0].webContents.executeJavaScript(code),
      code,
    );
}

test('edits and shells outlive a crash of the worker and of the page', async ({ home, open }) => {
  const window = await portedScale(home, open);
  const { app, page, side, terminal, type, ported, errors } = window;
  await type('kept=$((6 * 7)); echo set-$kept');
  await expect(terminal).toContainText('set-42');
  await side('current').click();
  await goToLine(window, 'factor = 2');
  await page.keyboard.type(' // before');
  await expect.poll(ported.read).toContain('// before');

  await crashWorker(app);
  await page.keyboard.type(' and after');
  await expect.poll(ported.read).toContain('// before and after');
  await expect(async () => {
    ported.replace(/return \d+;/, `return ${Date.now()};`);
    await expect(side('current')).toContainText(/return \d{9}/, { timeout: 2000 });
  }).toPass();

  // A request that was under way when the worker died is reported to the user.
  expect(errors.splice(0).filter(({ message }) => !message.includes('edits are intact'))).toEqual([]);

  const inPage = await crashPage(app);
  const textOf = (selector) => () => inPage(`document.querySelector('${selector}')?.textContent ?? ''`);
  await expect.poll(textOf('.diff-side.current')).toContain('// before and after');
  const [{ id }] = JSON.parse((await inPage("portwright.request('shell:adopt')")).json);
  await inPage(`portwright.request('shell:write', { id: ${id}, data: 'echo still-$kept\\n' })`);
  await expect.poll(textOf('.terminal-screen')).toContain('still-42');
});

test('a job does not outlive a crash of the worker or of the page', async ({ home, open }) => {
  const { app, page, button } = await open({ folder: slowProject(home) });
  await button('Build').click();
  await button('Trust and continue').click();
  await expect.poll(sleepersIn(home)).toHaveLength(2);
  await crashWorker(app);
  await expect(page.getByRole('alert').filter({ hasText: 'stopped unexpectedly' })).toBeVisible();
  await expect.poll(sleepersIn(home)).toEqual([]);

  await button('Build').click();
  await expect.poll(sleepersIn(home)).toHaveLength(2);
  await crashPage(app);
  await expect.poll(sleepersIn(home)).toEqual([]);
});

test('killing the app leaves no job and no shell', async ({ home, open }) => {
  const { app, button, type } = await open({ folder: slowProject(home) });
  await type('sleep 1003');
  await button('Build').click();
  await button('Trust and continue').click();
  await expect.poll(sleepersIn(home)).toHaveLength(3);
  process.kill(await app.evaluate(() => process.pid), 'SIGKILL');
  await expect.poll(() => processesIn(home)).toEqual([]);
});
