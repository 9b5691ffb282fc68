import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expectUsable } from './looks.js';
import { scaleProject } from './projects.js';
import { COMPILING, expect, test, writeFiles } from './workbench.js';

const greeter = (home) =>
  writeFiles(path.join(home, 'greeter'), {
    'greet.c': '#include <stdio.h>\n#include <stdlib.h>\nint main() { printf("hello from %s\\n", getenv("PLACE")); }\n',
  });

/** Fills in a new record of Toolchains and Hosts. */
async function add({ page, button, tab, command }, list, noun, values) {
  await command('toolchains and hosts');
  await tab(list).click();
  await button(`Add a ${noun}`).click();
  for (const [label, value] of Object.entries(values)) {
    const box = page.getByRole('dialog').getByLabel(label, { exact: true });
    await (value.choice ? box.selectOption(value.choice) : box.fill(value));
  }
  await expectUsable(page);
  await button('Save').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
}

/** Options with which ssh starts a real sshd of the test's own, on a pipe. */
function ownServer(home) {
  const folder = writeFiles(path.join(home, 'server'), { 'home/.profile': '' });
  for (const key of ['host', 'user'])
    execFileSync('ssh-keygen', ['-qt', 'ed25519', '-N', '', '-f', `${folder}/${key}`]);
  if (process.getuid() === 0) fs.mkdirSync('/run/sshd', { recursive: true });
  writeFiles(folder, {
    sshd_config: `HostKey ${folder}/host\nAuthorizedKeysFile ${folder}/user.pub\nStrictModes no\nSetEnv HOME=${folder}/home PLACE=afar\n`,
    config: `ProxyCommand /usr/sbin/sshd -i -f ${folder}/sshd_config\nIdentityFile ${folder}/user\nUserKnownHostsFile ${folder}/known_hosts\n`,
  });
  return `-F ${folder}/config`;
}

test('a toolchain profile from the window reaches builds, runs and shells', async ({ home, open }) => {
  const script = path.join(writeFiles(home, { 'site.sh': 'export PLACE="the script"\n' }), 'site.sh');
  const window = await open({ folder: greeter(home) });
  const { page, button, picker, terminal, type } = window;
  await expect(picker('Toolchain')).not.toHaveValue('');
  await add(window, 'Profiles', 'profile', { Name: 'site', Compiler: 'g++', 'Script to source': script });
  await picker('Toolchain').selectOption('site');
  await expect(page.getByRole('tab', { name: 'site' })).toHaveAttribute('aria-selected', 'true');
  await type('echo "shell of $PLACE"');
  await expect(terminal).toContainText('shell of the script');
  await button('Run').click();
  await button('Trust and continue').click();
  await expect(terminal).toContainText('hello from the script', COMPILING);
});

test('a new host asks its question in the terminal, then builds, runs and opens a shell', async ({ home, open }) => {
  const window = await open({ folder: greeter(home) });
  const { page, button, picker, terminal, type } = window;
  await expect(picker('Toolchain')).not.toHaveValue('');
  await add(window, 'Hosts', 'host', { Name: 'far', 'SSH destination': 'afar', 'More SSH options': ownServer(home) });
  await picker('Host').selectOption('far');
  await button('Sign in to far').click();
  await expect(terminal).toContainText('continue connecting');
  await type('yes');
  await expect(page.getByRole('tab', { name: /^far/ })).toHaveAttribute('aria-selected', 'true', COMPILING);
  await type('echo "shell $PLACE"');
  await expect(terminal).toContainText('shell afar');
  await button('Run').click();
  await button('Trust and continue').click();
  await expect(terminal).toContainText('hello from afar', COMPILING);

  const servers = () => execFileSync('ps', ['-Aww', '-o', 'args='], { encoding: 'utf8' });
  const connection = new RegExp(`ssh: ${home}/.*mux`);
  expect(servers()).toMatch(connection);
  await window.app.close();
  await expect.poll(servers).not.toMatch(connection);
});

test('an outside translator is greyed out until it is found, then ports and is compared', async ({ home, open }) => {
  // A stand-in for hipify-perl, which is in no package: it renames in place, as `-inplace` does.
  const program = path.join(home, 'renamer');
  fs.writeFileSync(program, `#!/bin/sh\nshift\nsed -i 's/cuda/hip/g; s/factor/multiplier/g' "$@"\n`, { mode: 0o755 });
  const window = await open({ folder: scaleProject(home) });
  const { page, button, picker, side, command } = window;
  await picker('Target').selectOption('hip');
  await expect(button('Port to HIP')).toBeVisible();
  await button('Options…').click();
  await expect(picker('Translator').locator('[value=hipify-clang]')).toHaveAttribute('data-detail', /ROCm/);
  await page.keyboard.press('Escape');

  await add(window, 'Translators', 'translator', { Translator: { choice: 'hipify-perl' }, Program: program });
  await button('Options…').click();
  await picker('Translator').selectOption('hipify-perl');
  await expectUsable(page);
  await page.getByRole('dialog').getByRole('button', { name: 'Port', exact: true }).click();
  await expect(side('current')).toContainText('multiplier');
  await command('compare');
  const dialog = page.getByRole('dialog', { name: 'Compare translators' });
  await expect(dialog.locator('.diff-side.current')).toContainText('float factor');
  await expect(dialog.locator('.diff-side.original')).toContainText('float multiplier');
  await expectUsable(page);
});

test('samples of a checkout are searched, read, created and run', async ({ home, open }) => {
  const describe = (name, more) => JSON.stringify({ name, languages: [{ cpp: {} }], ...more });
  const checkout = writeFiles(path.join(home, 'checkout'), {
    'basics/echo/sample.json': describe('Echo', {
      targetDevice: ['CPU'],
      ciTests: { linux: [{ steps: ['make', './echo twelve'] }] },
    }),
    'basics/echo/README.md': '# Echo\n\nIt **repeats** a word.\n',
    'basics/echo/echo.cpp': '#include <cstdio>\nint main(int, char **words) { std::printf("got %s\\n", words[1]); }\n',
    'basics/echo/Makefile': 'echo: echo.cpp\n',
    'libraries/solver/sample.json': describe('Sparse solver', { targetDevice: ['GPU'], dependencies: ['mkl'] }),
  });
  const { page, button, picker, terminal, answerDialogs } = await open();
  const samples = page.getByRole('listbox', { name: 'Samples' }).getByRole('option');
  await button('More samples…').click();
  await answerDialogs(checkout);
  await button('Use a checkout…').click();
  await page.getByRole('searchbox', { name: 'Search samples' }).fill('sparse');
  await expect(samples).toHaveText([/Sparse solver/]);
  await expect(page.getByRole('dialog')).toContainText('needs mkl');
  await expectUsable(page);

  await page.getByRole('searchbox', { name: 'Search samples' }).fill('');
  await picker('Language').selectOption('C++');
  await picker('Kind of device').selectOption('CPU');
  await expect(samples).toHaveText([/Echo/]);
  await expect(page.getByRole('article', { name: 'README' }).locator('strong')).toHaveText('repeats');
  await button('Create project').click();
  await button('Run').click();
  await button('Trust and continue').click();
  await expect(terminal).toContainText('got twelve', COMPILING);
});
