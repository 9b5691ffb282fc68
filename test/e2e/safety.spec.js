import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { portedScale, SCALE } from './projects.js';
import { COMPILING, expect, test, writeFiles } from './workbench.js';

const RUNS_CODE = {
  'job:build': {},
  'job:run': {},
  'job:verify': {},
  'job:verify-all': {},
  'job:profile': { tool: 'built-in' },
  'job:debug': { breakpoints: [] },
  'profile:open-report': undefined,
};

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
  const leaving = ['../../outside/private.txt', path.join(outside, 'private.txt'), 'folder-link/private.txt'];
  for (const file of [...leaving, '.portwright/manifest.json']) {
    expect(await ask('file:read', file)).toMatch(/inside the project|outside the project/);
    expect(await save(file)).toMatch(/inside the project|outside the project/);
  }
  expect(await ask('file:read', 'file-link')).not.toContain('not for the page');
  expect(await save('file-link')).toContain('is a link');
  expect(await ask('project:reopen', outside)).toContain('no recent project');
  expect(await ask('port:run', { includeFolders: [outside] })).toContain('Port Options');
  expect(await ask('app:open-link', `file://${outside}`)).toContain('not valid');
  expect(await ask('describe', outside)).toContain('no channel');
  for (const [name, input] of Object.entries(RUNS_CODE)) {
    expect(await ask(name, input)).toContain('Trust the folder first');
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

test("a project's own settings run nothing and reach no host until it is trusted", async ({ home, open }) => {
  const [built, reached] = [path.join(home, 'built'), path.join(home, 'reached')];
  const far = { id: 'far', ssh: 'afar', sshOptions: ['-o', `ProxyCommand=touch ${reached}`] };
  writeFiles(home, { '.config/portwright/config.json': JSON.stringify({ version: 1, hosts: [far] }) });
  const folder = writeFiles(path.join(home, 'gift'), {
    'main.c': 'int main() {}\n',
    '.portwright/settings.json': JSON.stringify({ version: 1, port: { host: 'far', command: `touch ${built}` } }),
  });
  const { button, picker, tab, terminal, type } = await open({ folder });
  await type('echo $((6 * 7))');
  await expect(terminal).toContainText('42');
  await tab('Profile').click();
  await expect(picker('Profiler')).toBeVisible();
  await button('Build').click();
  await button('Not now').click();
  await expect(button('Build')).toBeEnabled();
  expect([built, reached].filter(fs.existsSync)).toEqual([]);

  await button('Build').click();
  await button('Trust and continue').click();
  await expect.poll(() => fs.existsSync(reached)).toBe(true);
});

test("a program's output stays text in the verdict, and Chromium asks the network for nothing", async ({
  home,
  open,
}) => {
  const log = path.join(home, 'network.json');
  const folder = writeFiles(path.join(home, 'talker'), {
    'main.c': '#include <stdio.h>\nint main() { puts("<img src=x onerror=alert(1)> 1"); }\n',
    'expected.txt': '<script>alert(2)</script> 2\n',
  });
  const { app, page, button } = await open({ folder, switches: [`--log-net-log=${log}`] });
  await button('Verify').click();
  await button('Trust and continue').click();
  await expect(page.getByRole('figure', { name: /^Port/ })).toContainText('<img src=x onerror=alert(1)>', COMPILING);
  await expect(page.getByRole('figure', { name: /^Reference/ })).toContainText('<script>alert(2)</script>');
  await expect(page.locator('img, body script')).toHaveCount(0);
  await app.close();
  const { events } = JSON.parse(fs.readFileSync(log, 'utf8'));
  expect(events.flatMap(({ params }) => params?.url ?? params?.host ?? [])).toEqual([]);
});
