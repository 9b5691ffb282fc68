import fs from 'node:fs';
import path from 'node:path';
import { setvarsStandIn } from '../support/setvars.js';
import { processesIn, scaleProject, sleepersIn, slowProject } from './projects.js';
import { COMPILING, dataHome, expect, test, writeFiles } from './workbench.js';

test("setvars.sh's environment reaches the terminal and the build", async ({ home, open }) => {
  const oneApi = writeFiles(path.join(home, 'one api'), {
    'setvars.sh': setvarsStandIn(path.join(dataHome, 'portwright/toolchains/sycl')),
  });
  fs.appendFileSync(path.join(home, '.bashrc'), 'set -u; PATH=/usr/bin:/bin\n');
  const folder = writeFiles(path.join(home, 'hello'), {
    'hello.cpp': `#include <sycl/sycl.hpp>
int main() { std::printf("built with %s on %zu device\\n", LOADED, sycl::device::get_devices().size()); }\n`,
    Makefile: 'hello: hello.cpp\n\ticpx -fsycl -DLOADED=\\"$(STAND_IN_LOADED)\\" hello.cpp -o hello\n',
  });
  const env = { XDG_DATA_HOME: path.join(home, 'data'), ONEAPI_ROOT: oneApi, SETVARS_COMPLETED: '1' };
  const { page, button, terminal, type } = await open({ folder, env });

  await type('echo "loaded=$STAND_IN_LOADED $(basename "$(command -v icpx)")"');
  await expect(terminal).toContainText('loaded=yes icpx');
  await button('Build and run').click();
  await button('Trust and continue').click();
  await expect(terminal).toContainText(/built with yes on [1-9]/, COMPILING);
  await expect(page.getByRole('contentinfo').getByTitle(/setvars\.sh/)).toBeVisible();
});

test('the terminal resizes, interrupts, colours, pastes and links', async ({ home, open }) => {
  const { app, page, terminal, type } = await open({ folder: scaleProject(home) });
  const columns = async (mark) => {
    await type(`clear; echo ${mark}=$(tput cols)=`);
    await expect(terminal).toContainText(new RegExp(`${mark}=\\d+=`));
    return Number(new RegExp(`${mark}=(\\d+)=`).exec(await terminal.textContent())[1]);
  };
  const wide = await columns('wide');
  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setContentSize(1000, 720));
  await expect.poll(() => columns('narrow')).toBeLessThan(wide);

  await type('clear; yes flood');
  await expect(terminal).toContainText('floodfloodflood');
  await page.keyboard.press('Control+c');
  await type(`printf '\\e[32m%s\\e[0m\\n' "status $?"`);
  await expect(terminal.locator('.xterm-fg-2')).toHaveText('status 130');

  await type('clear; echo under$((1 + 1)); tput smcup; clear; echo over$((1 + 1)); read; tput rmcup');
  await expect(terminal).toContainText('over2');
  await expect(terminal).not.toContainText('under2');
  await page.keyboard.press('Enter');
  await expect(terminal).toContainText('under2');

  await app.evaluate(({ clipboard }) => clipboard.writeText('clear; echo scale.cu:$((3 + 3))'));
  await page.keyboard.press('Control+Shift+V');
  await expect(terminal).toContainText('$((3 + 3))');
  await page.keyboard.press('Enter');
  const { x, y } = await terminal.getByText('scale.cu:6').boundingBox();
  await expect(async () => {
    await page.mouse.move(x + 15, y + 6);
    await page.mouse.click(x + 25, y + 6, { delay: 100 });
    await expect(page.getByRole('heading', { name: 'scale.cu' })).toBeVisible({ timeout: 1000 });
  }).toPass();
});

test('cancelling a job ends its children, and quitting leaves no process', async ({ home, open }) => {
  const sleepers = sleepersIn(home);
  const { app, page, button, terminal, type } = await open({ folder: slowProject(home) });
  await type('sleep 1003');
  await button('Build').click();
  await button('Trust and continue').click();
  await expect.poll(sleepers).toHaveLength(3);
  await page.getByTitle('Cancel the Job').click();
  await expect(terminal).toContainText('Cancelled.');
  expect(sleepers()).toEqual(['sleep 1003']);

  await button('Build').click();
  await expect.poll(sleepers).toHaveLength(3);
  await app.close();
  await expect.poll(() => processesIn(home)).toEqual([]);
});

test('a job that still waits for the compilers to be found can be cancelled', async ({ home, open }) => {
  const oneApi = writeFiles(path.join(home, 'oneapi'), { 'setvars.sh': 'sleep 1004\n' });
  const { page, button, terminal, status } = await open({ folder: slowProject(home), env: { ONEAPI_ROOT: oneApi } });
  await button('Build').click();
  await button('Trust and continue').click();
  await page.getByTitle('Cancel the Job').click();
  await expect(terminal).toContainText('Cancelled.');
  await expect(status).toContainText('Looking for compilers');
});

test("a program's link shows where it leads, and opens in the browser", async ({ home, open }) => {
  const { app, page, terminal, type } = await open({ folder: scaleProject(home) });
  await app.evaluate(({ shell }) => void (shell.openExternal = async (address) => void (globalThis.opened = address)));
  await type(String.raw`clear; printf '\e]8;;https://docs.invalid/\e\\%s\e]8;;\e\\\n' manual$((1 + 1))`);
  const { x, y } = await terminal.getByText('manual2').boundingBox();
  await page.mouse.move(x + 20, y + 6, { steps: 3 });
  await expect(terminal).toHaveAttribute('title', 'https://docs.invalid/');
  await page.mouse.click(x + 20, y + 6);
  await expect.poll(() => app.evaluate(() => globalThis.opened)).toBe('https://docs.invalid/');
});
