import fs from 'node:fs';
import path from 'node:path';
import { expectUsable } from './looks.js';
import { goToLine, portedScale, SCALE, scaleProject } from './projects.js';
import { expect, test, writeFiles } from './workbench.js';

/** Opening a folder lists it with `find`, so a `find` that waits stands in for a very large folder. */
function slowDisk(home) {
  const [bin, gate] = [path.join(home, 'bin'), path.join(home, 'gate')];
  writeFiles(bin, { find: `#!/bin/sh\nwhile [ -e '${gate}' ]; do sleep 0.1; done\nexec /usr/bin/find "$@"\n` });
  fs.chmodSync(path.join(bin, 'find'), 0o755);
  return {
    env: { PATH: `${bin}:${process.env.PATH}` },
    hold: () => fs.writeFileSync(gate, ''),
    release: () => fs.rmSync(gate),
  };
}

test('a start on a large folder says what it waits for, and can be cancelled', async ({ home, open }) => {
  const disk = slowDisk(home);
  disk.hold();
  const { page, button } = await open({ folder: scaleProject(home), env: disk.env });
  await expect(page.getByRole('dialog', { name: 'Opening scale' })).toHaveCSS('opacity', '1');
  await expectUsable(page);
  await button('Cancel').click();
  await expect(button('Open folder…')).toBeVisible();
  await expect(page.getByRole('alert')).toHaveCount(0);
});

test('cancelling waits neither for the reading nor for a timer', async ({ home, open }) => {
  const disk = slowDisk(home);
  disk.hold();
  const { app, page, button } = await open({ folder: scaleProject(home), env: disk.env });
  await expect(page.getByRole('dialog', { name: 'Opening scale' })).toBeVisible();
  await app.evaluate(() => {
    globalThis.runningTimeout = setTimeout;
    globalThis.setTimeout = () => {};
  });
  try {
    await button('Cancel').click();
    await button('More samples…').click({ timeout: 30_000 });
    await expect(page.getByRole('dialog')).toContainText('Vector addition');
  } finally {
    await app.evaluate(() => void (globalThis.setTimeout = globalThis.runningTimeout));
  }
});

test('nothing can be typed into one project while the next is opened', async ({ home, open }) => {
  const disk = slowDisk(home);
  const window = await portedScale(home, open, { env: disk.env });
  const { page, ported } = window;
  const next = writeFiles(path.join(home, 'next'), { 'main.c': 'int main() {}\n' });
  await goToLine(window, 'factor = 2');
  await window.answerDialogs(next);
  disk.hold();
  await page.keyboard.type(' // in time');
  await page.keyboard.press('Control+o');
  await expect(page.getByRole('dialog', { name: 'Opening next' })).toBeVisible();
  await page.keyboard.type('late');
  disk.release();
  await expect(page.getByRole('heading', { name: 'next', exact: true })).toBeVisible();
  expect(ported.read()).toContain('// in time\n');
  expect(fs.readdirSync(next)).toEqual(['main.c']);
});

test('an OpenACC code with one CUDA file is offered OpenMP', async ({ home, open }) => {
  const loop = '!$acc parallel loop\ndo i = 1, 8\na(i) = 0\nend do\n';
  const folder = writeFiles(path.join(home, 'waves'), {
    'waves.f90': `program waves\nreal a(8)\n${loop.repeat(5)}end program\n`,
    'helper.cu': '__global__ void nothing() {}\n',
  });
  const { button } = await open({ folder });
  await expect(button('Port to OpenMP')).toBeVisible();
  await expect(button('CUDA to SYCL')).toBeVisible();
});

test('a folder beyond the limits gives the reason, and a shell to mend it with', async ({ home, open }) => {
  const folder = scaleProject(home, { [`${'a/'.repeat(70)}deep.txt`]: '' });
  const { page, button, terminal, type } = await open({ folder });
  await expect(page.getByRole('main')).toContainText('folders deep');
  await button('Dismiss').click();
  await type('echo $((6 * 7))');
  await expect(terminal).toContainText('42');
});

test('a project whose history cannot be drawn can still be left', async ({ home, open }) => {
  const history = { version: 1, entries: [{ verdict: 'matches', date: 'no date', code: '' }] };
  const folder = writeFiles(path.join(home, 'odd'), {
    'main.c': 'int main() {}\n',
    '.portwright/history.json': JSON.stringify(history),
  });
  const { button, tab } = await open({ folder });
  await tab('Devices').click();
  await button('Try again').click();
  await tab('Devices').click();
  await button('Close the project').click();
  await expect(button('Open folder…')).toBeVisible();
});

test('a file that is not there is not called deleted from a port', async ({ home, open }) => {
  writeFiles(home, { 'common/fence.h': '__global__ void wait() { asm volatile("wgmma.fence.sync.aligned;"); }\n' });
  const folder = scaleProject(home, { 'scale.cu': `#include "../common/fence.h"\n${SCALE}` });
  const { page, file } = await open({ folder });
  await page.getByRole('table', { name: 'Blockers by cause' }).getByRole('button').first().click();
  await page.getByRole('option', { name: '../common/fence.h:1' }).click();
  await expect(page.getByRole('status').filter({ hasText: 'lies outside this folder' })).toBeVisible();

  await file('expected.txt').click();
  await expect(page.getByRole('main')).toContainText('count 64');
  fs.rmSync(path.join(folder, 'expected.txt'));
  await expect(page.getByRole('main')).toContainText('This file is not in the project');
});
