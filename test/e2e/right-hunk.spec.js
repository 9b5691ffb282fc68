// What the user does to a hunk reaches that hunk, also among identical ones and while requests wait.
import { expectUsable } from './looks.js';
import { goToLine, portedScale } from './projects.js';
import { expect, test } from './workbench.js';

const WAITS = ['scale', 'shift', 'sum'].map((name) => `void ${name}() {\n  cudaDeviceSynchronize();\n}\n\n`).join('');

/** A port whose file ends in three identical hunks, with the cursor at the end of the first. */
async function onFirstWait(home, open, files) {
  const window = await portedScale(home, open, { files: { 'scale.cu': WAITS, ...files } });
  const { page, ported } = window;
  await goToLine(window, 'void scale');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('End');
  const bodies = () => Array.from(ported.read().matchAll(/\{\n(.*)\n\}/g), ([, body]) => body);
  return { ...window, bodies, wait: bodies()[0], hunkBar: page.getByRole('region', { name: 'Selected hunk' }) };
}

test('typing in one of several identical hunks leaves the selection and the marks in place', async ({ home, open }) => {
  const { page, button, side, hunkBar, bodies, wait } = await onFirstWait(home, open);
  const ticks = side('current').locator('.tick.on');
  await side('current').locator('.tick').nth(-3).click();
  await expect(ticks).toHaveCount(1);
  await side('current').locator('.cm-line', { hasText: wait.trim() }).first().click();
  await page.keyboard.press('End');
  await page.keyboard.insertText(' // mine');
  await expect(hunkBar).toContainText('Edited by hand');
  await expect(ticks).toHaveCount(0);
  await expectUsable(page);
  await button('Revert').click();
  await expect.poll(bodies).toEqual(['  cudaDeviceSynchronize();', wait, wait]);
});

test('a hunk that was picked in the original stays selected when it is reverted', async ({ home, open }) => {
  const { button, side, bodies, wait } = await onFirstWait(home, open);
  await side('original').locator('.cm-line', { hasText: 'cudaDeviceSynchronize' }).last().click();
  await button('Revert').click();
  await expect.poll(bodies).toEqual([wait, wait, '  cudaDeviceSynchronize();']);
  await button('Restore').click({ timeout: 30_000 });
  await expect.poll(bodies).toEqual([wait, wait, wait]);
});

/** Pauses this app's workers, so that requests stay in flight until the function that it gives is called. */
async function pauseWorkers({ app }) {
  const workers = await app.evaluate(({ app }) =>
    app.getAppMetrics().flatMap(({ name, pid }) => (name === 'Portwright worker' ? pid : [])),
  );
  expect(workers).not.toEqual([]);
  for (const pid of workers) process.kill(pid, 'SIGSTOP');
  return () => workers.forEach((pid) => process.kill(pid, 'SIGCONT'));
}

test('a revert that an edit overtakes is refused', async ({ home, open }) => {
  const window = await onFirstWait(home, open);
  const { page, errors, button, bodies, wait } = window;
  const release = await pauseWorkers(window);
  await page.keyboard.insertText(' // mine');
  await button('Revert').click();
  release();
  await expect(page.getByRole('alert')).toContainText('has changed since it was shown');
  expect(errors.splice(0)).toMatchObject([{ name: 'WorkError' }]);
  expect(bodies()).toEqual([`${wait} // mine`, wait, wait]);
});

test('a mark goes to the file that was on screen, not to the one being opened', async ({ home, open }) => {
  const window = await onFirstWait(home, open, { 'twin.cu': WAITS });
  const { page, file, hunkBar } = window;
  const release = await pauseWorkers(window);
  await file('twin.cpp').click();
  await hunkBar.getByRole('button', { name: 'Reviewed' }).click();
  release();
  await expect(page.getByRole('heading', { name: 'twin.cpp' })).toBeVisible();
  await expect(file('scale.cpp')).toContainText(/1\/\d/);
  await expect(file('twin.cpp')).not.toContainText('1/');
});

test('a second click on a conflict does not settle the next one', async ({ home, open }) => {
  const window = await portedScale(home, open, { files: { 'scale.cu': WAITS } });
  const { page, button, original, ported } = window;
  ported.replace(/void (scale|shift)\(\)/g, 'void $1(int mine)');
  original.replace(/void (scale|shift)\(\)/g, 'void $1(int theirs)');
  await button('Merge the changes').click();
  await expect(button('Take the new output')).toHaveCount(2);
  await expect(page.getByRole('status').filter({ hasText: 'conflict' }).last()).toBeVisible();
  const release = await pauseWorkers(window);
  await button('Take the new output').first().dblclick();
  await page.getByRole('checkbox', { name: /^Reviewed/ }).click();
  release();
  // Changes are made in order, so both clicks are through by now.
  await expect(page.getByRole('checkbox', { name: /^Reviewed/ })).toBeChecked();
  expect(ported.read().match(/\w+\(int \w+\)/g)).toEqual(['scale(int theirs)', 'shift(int mine)', 'shift(int theirs)']);
});
