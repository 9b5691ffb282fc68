import fs from 'node:fs';
import path from 'node:path';
import { expectUsable } from './looks.js';
import { portedScale } from './projects.js';
import { expect, test, writeFiles } from './workbench.js';

test('a missing folder and a folder with no GPU code each name the next step', async ({ home, open }) => {
  const { page, button, answerDialogs } = await open({ folder: path.join(home, 'gone') });
  await expect(page.getByRole('alert')).toContainText(/gone does not exist.*open it from its new place/);

  await answerDialogs(writeFiles(path.join(home, 'plain'), { 'main.c': 'int main() { return 0; }\n' }));
  await button('Open folder…').click();
  await expect(page.getByRole('heading', { name: 'There is no GPU code in this folder' })).toBeVisible();
  await expect(page.getByRole('main')).toContainText('Open the folder that holds those sources');
  expect(fs.readdirSync(path.join(home, 'plain'))).toEqual(['main.c']);
});

test('a missing compiler leads to its installation, with size and licence first', async ({ home, open }) => {
  const env = { XDG_DATA_HOME: path.join(home, 'data'), PATH: '/usr/bin:/bin', ONEAPI_ROOT: '', CONDA_PREFIX: '' };
  const { page, button, source, status, terminal, type } = await portedScale(home, open, { env });
  await expect(status).toContainText('icpx was not found');
  await type('echo $((6 * 7))');
  await expect(terminal).toContainText('42');
  await button('Build').click();
  await button('Trust and continue').click();
  await expect(
    page
      .getByRole('alert')
      .filter({ hasText: /not found|No SYCL compiler/ })
      .last(),
  ).toBeVisible();
  await button('Install a compiler…').last().click();
  await expect(page.getByRole('dialog')).toContainText(/icpx.*GB.*Intel/s);
  await expect(button('Accept the licence and install')).toBeEnabled();
  await expectUsable(page);
  expect(fs.readdirSync(source)).toEqual(['expected.txt', 'scale.cu']);
});

test('a set-up script that fails is shown as failed, and a plain shell is offered', async ({ home, open }) => {
  const root = writeFiles(path.join(home, 'oneapi'), { 'setvars.sh': 'echo "no licence here"; return 1\n' });
  const env = { XDG_DATA_HOME: path.join(home, 'data'), PATH: '/usr/bin:/bin', ONEAPI_ROOT: root, CONDA_PREFIX: '' };
  const { page, button, status, terminal, type } = await portedScale(home, open, { env });
  await expect(page.getByRole('alert')).toContainText(/setvars.sh failed.*no licence here/s);
  await expect(status).toContainText('is not working');
  await button('Open a plain shell').click();
  await type('echo $((6 * 7))');
  await expect(terminal).toContainText('42');
});

test('advice that names an option leads to its setting', async ({ home, open }) => {
  const folder = writeFiles(path.join(home, 'pair'), {
    'one.c': 'int main() {}\n',
    'two.c': 'int main() {}\n',
    Makefile: 'all: one two\n',
  });
  const { page, button } = await open({ folder });
  await button('Run').click();
  await button('Trust and continue').click();
  await expect(page.getByRole('alert')).toContainText('several programs');
  await button('Set up a run…').click();
  await expect(button('Add a named run')).toBeVisible();
});
