import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { goToLine, portedScale, SCALE } from './projects.js';
import { expect, test, writeFiles } from './workbench.js';

test('the page reaches nothing outside the project, and builds nothing unasked', async ({ home, open }) => {
  const outside = writeFiles(path.join(home, 'outside'), { 'private.txt': 'not for the page' });
  const { page, port, source } = await portedScale(home, open);
  fs.symlinkSync(outside, path.join(port, 'folder-link'));
  fs.symlinkSync(path.join(outside, 'private.txt'), path.join(port, 'file-link'));
  const ask = async (name, input) =>
    JSON.stringify(await page.evaluate(([name, input]) => globalThis.portwright.request(name, input), [name, input]));
  const save = (file) =>
    ask('file:save', { path: file, text: 'new', loaded: 'not for the page', format: { bom: false, crlf: false } });

  expect(await ask('file:read', 'expected.txt')).toContain('sum 4032');
  for (const file of ['../../outside/private.txt', path.join(outside, 'private.txt'), 'folder-link/private.txt']) {
    expect(await ask('file:read', file)).toMatch(/inside the project|outside the project/);
    expect(await save(file)).toMatch(/inside the project|outside the project/);
  }
  expect(await ask('file:read', 'file-link')).not.toContain('not for the page');
  expect(await save('file-link')).toContain('is a link');
  expect(await ask('project:reopen', outside)).toContain('no recent project');
  expect(await ask('port:run', { includeFolders: [outside] })).toContain('Port Options');
  expect(await ask('app:open-link', `file://${outside}`)).toContain('not valid');
  expect(await ask('describe', outside)).toContain('no channel');
  for (const [name, input] of [['job:build'], ['job:verify'], ['job:debug', { breakpoints: [] }]]) {
    expect(await ask(name, input ?? {})).toContain('Trust the folder first');
  }
  expect(await page.evaluate('[typeof require, typeof process]')).toEqual(['undefined', 'undefined']);
  expect(fs.readFileSync(path.join(outside, 'private.txt'), 'utf8')).toBe('not for the page');
  expect(fs.readdirSync(source)).toEqual(['expected.txt', 'scale.cu']);
});

test("names, source text and a sample's README stay text, and nothing is fetched", async ({ home, open }) => {
  const asked = [];
  const server = http.createServer((request, response) => (asked.push(request.url), response.end())).unref();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = `http://127.0.0.1:${server.address().port}/`;
  const markup = `<img src=${address}>`;
  const name = '<b>$(touch made) ü.cu';
  const { page, button, side, command, answerDialogs } = await portedScale(home, open, {
    files: { 'scale.cu': `// ${markup}\n${SCALE}`, [name]: '__global__ void nothing() {}\n' },
  });
  await expect(side('current')).toContainText(markup);
  await expect(page.getByRole('tree', { name: 'Files' })).toContainText('<b>$(touch made) ü.cpp');

  await command('browse samples');
  await answerDialogs(
    writeFiles(path.join(home, 'checkout'), {
      'odd/sample.json': JSON.stringify({ name: markup }),
      'odd/README.md': `# Odd\n\n${markup}\n\n![a chart](${address})\n`,
    }),
  );
  await button('Use a checkout…').click();
  await page.getByRole('option', { name: markup }).click();
  await expect(page.getByRole('article', { name: 'README' })).toContainText('[a chart]');
  await expect(page.locator('img')).toHaveCount(0);
  expect(await page.evaluate((address) => fetch(address).then(Boolean, () => false), address)).toBe(false);
  expect(asked).toEqual([]);
  server.close();
});

test('edits and shells outlive a crash of the worker and of the page', async ({ home, open }) => {
  const window = await portedScale(home, open);
  const { app, page, side, terminal, type, ported, errors } = window;
  await type('kept=$((6 * 7)); echo set-$kept');
  await expect(terminal).toContainText('set-42');
  await side('current').click();
  await goToLine(window, 'factor = 2');
  await page.keyboard.type(' // before');
  await expect.poll(ported.read).toContain('// before');

  const workers = () =>
    app.evaluate(({ app }) =>
      app.getAppMetrics().flatMap(({ name, pid }) => (name === 'Portwright worker' ? pid : [])),
    );
  await expect.poll(workers).toHaveLength(1);
  const [worker] = await workers();
  process.kill(worker, 'SIGKILL');
  await expect.poll(workers).not.toContain(worker);
  await page.keyboard.type(' and after');
  await expect.poll(ported.read).toContain('// before and after');
  await expect(async () => {
    ported.replace(/return \d+;/, `return ${Date.now()};`);
    await expect(side('current')).toContainText(/return \d{9}/, { timeout: 2000 });
  }).toPass();

  // A request that was under way when the worker died is reported to the user.
  expect(errors.splice(0).filter(({ message }) => !message.includes('edits are intact'))).toEqual([]);

  // Playwright lets go of a page that has crashed, so the new one is read by way of the main process.
  await app.evaluate(({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    const reloaded = new Promise((resolve) => webContents.once('did-finish-load', () => resolve()));
    process.kill(webContents.getOSProcessId(), 'SIGKILL');
    return reloaded;
  });
  const inPage = (code) =>
    app.evaluate(
      ({ BrowserWindow }, code) => BrowserWindow.getAllWindows()[0].webContents.executeJavaScript(code),
      code,
    );
  const textOf = (selector) => () => inPage(`document.querySelector('${selector}')?.textContent ?? ''`);
  await expect.poll(textOf('.diff-side.current')).toContain('// before and after');
  const [{ id }] = JSON.parse((await inPage("portwright.request('shell:adopt')")).json);
  await inPage(`portwright.request('shell:write', { id: ${id}, data: 'echo still-$kept\\n' })`);
  await expect.poll(textOf('.terminal-screen')).toContain('still-42');
});

test("opening a Python project does not run its virtual environment's interpreter", async ({ home, open }) => {
  const folder = writeFiles(path.join(home, 'model'), {
    'train.py': 'import torch\nprint(torch.ones(1).cuda())\n',
    '.venv/pyvenv.cfg': 'home = /usr/bin\n',
    '.venv/bin/python3': `#!/bin/sh\ntouch '${home}/ran'\n`,
  });
  fs.chmodSync(path.join(folder, '.venv/bin/python3'), 0o755);
  const { button, side, tab, terminal, type } = await open({ folder });
  await button('Port').click();
  await expect(side('current')).toContainText('.to(');
  await type('echo $((6 * 7))');
  await expect(terminal).toContainText('42');
  await tab('Profile').click();
  await expect(button('Run and profile')).toBeVisible();
  expect(fs.existsSync(path.join(home, 'ran'))).toBe(false);
});
