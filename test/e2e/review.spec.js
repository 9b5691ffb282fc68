import fs from 'node:fs';
import path from 'node:path';
import { expectUsable } from './looks.js';
import { goToLine, portedScale, SCALE } from './projects.js';
import { COMPILING, expect, test, writeFiles } from './workbench.js';

test('a whole job: review, edit, port again, resolve, break, fix, verify, export', async ({ home, open }) => {
  const window = await portedScale(home, open);
  const { page, button, side, file, tab, status, original, ported } = window;
  const hunkBar = page.getByRole('region', { name: 'Selected hunk' });

  await test.step('review from the keyboard', async () => {
    await expect(hunkBar).toContainText(/1 of \d/);
    await page.keyboard.press('Control+Enter');
    await expect(hunkBar).toContainText(/2 of \d/);
    await expect(hunkBar).toContainText(/Support header\. \w+/);
    await expect(file('scale.cpp')).toContainText(/1\/\d/);
  });

  await test.step('edit by hand', async () => {
    await goToLine(window, 'const float factor');
    await page.keyboard.type(' // mine');
    await goToLine(window, '"count %d');
    await page.keyboard.type(' // kept');
    await expect.poll(ported.read).toMatch(/factor = 2; \/\/ mine\n.*count\); \/\/ kept\n/s);
    await expect(side('current').locator('.cm-line.diff-hand', { hasText: '// kept' })).toBeVisible();
    await expect(hunkBar).toContainText('Edited by hand');
    expect(original.read()).toBe(SCALE);
  });

  await test.step('change the source, port again and resolve the conflict', async () => {
    original.replace('factor = 2;', 'factor = 3;');
    await button('Merge the changes').click();
    await expect(page.getByRole('tree', { name: 'Notes' })).toContainText('Conflict in scale.cpp');
    await expect(button('Take the new output')).toBeVisible();
    await expectUsable(page);
    await button('Take the new output').click();
    await expect(file('scale.cpp').getByRole('img', { name: 'edited by hand' })).toBeVisible();
    await expect(file('scale.cpp')).toContainText(/1\/\d/);
    expect(ported.read()).toMatch(/factor = 3;\n.*\/\/ kept/s);
    expect(ported.read()).not.toContain('<<<<<<<');
  });

  await test.step('break the build, follow the error and fix it', async () => {
    await goToLine(window, 'float total = 0');
    await page.keyboard.type(' oops();');
    await goToLine(window, 'return 0');
    await button('Build').click();
    await button('Trust and continue').click();
    const messages = page.getByRole('list', { name: 'Compiler messages' });
    await expect(messages).toContainText("undeclared identifier 'oops'", COMPILING);
    await expectUsable(page);
    await messages.getByRole('button', { name: 'original scale.cu:11' }).click();
    await expect.poll(() => page.evaluate('String(getSelection())')).toBe('  float total = 0;');
    await messages.getByRole('button', { name: /^scale\.cpp:\d+$/ }).click();
    await expect(hunkBar).toContainText('oops');
    await page.keyboard.press('Shift+End');
    await page.keyboard.press('Delete');
  });

  await test.step('verify, and see the first difference', async () => {
    await button('Verify').click();
    await expect(status).toContainText('differs', COMPILING);
    await expect(page.getByRole('figure', { name: /^Reference/ }).locator('mark')).toHaveText('4032');
    await expect(page.getByRole('figure', { name: /^Port/ }).locator('mark')).toHaveText('6048');
    await expectUsable(page);
  });

  await test.step('name a run with its own reference, and verify on every device', async () => {
    fs.writeFileSync(path.join(window.port, 'tripled.txt'), 'count 64\nsum 6048.0\n');
    await expect(file('tripled.txt')).toBeVisible();
    await page.keyboard.press('Control+,');
    await tab('Runs').click();
    await button('Add a named run').click();
    await page.getByLabel('Compare with').selectOption('saved');
    await page.getByLabel('File', { exact: true }).fill('tripled.txt');
    await expectUsable(page);
    await button('Save').click();
    await expect(status).toContainText('stale');
    await tab('Devices').click();
    await button('Verify on every device').click();
    await expect(page.getByRole('table', { name: 'Latest verdicts' }).getByRole('row').nth(1)).toContainText(
      /matches.*\d m?s/,
      COMPILING,
    );
    await expectUsable(page);
    ported.replace('// kept', '// changed elsewhere');
    await expect(status).toContainText('stale: matches');
  });

  await test.step('export', async () => {
    const report = path.join(home, 'report.html');
    await window.answerDialogs(report);
    await window.command('export html');
    await expect(page.getByRole('status').filter({ hasText: 'Exported' })).toBeVisible();
    expect(fs.readFileSync(report, 'utf8')).toContain('changed elsewhere');
  });
});

test('hunks are reverted, restored and hidden, and the view comes back after a restart', async ({ home, open }) => {
  const window = await portedScale(home, open);
  const { page, button, side, ported } = window;
  const generated = ported.read();

  await goToLine(window, '(values, factor, count)');
  await button('Revert').click();
  await expect.poll(ported.read).toContain('scale<<<2, 32>>>');
  await button('Restore').click();
  await expect.poll(ported.read).toBe(generated);

  await goToLine(window, 'factor = 2');
  await page.keyboard.type(' // undone');
  await expect.poll(ported.read).toContain('// undone');
  await page.keyboard.press('Control+z');
  await expect.poll(ported.read).toBe(generated);

  await expect(side('original')).toContainText('cudaDeviceSynchronize');
  await button('Hide renames').click();
  await expect(side('original')).not.toContainText('cudaDeviceSynchronize');
  await expect(side('original')).toContainText('plain rename');
  await button('Unified').click();
  await expect(side('original')).toHaveCount(0);
  await expect(page.locator('.diff-removed', { hasText: 'scale<<<2, 32>>>' })).toBeVisible();
  await page.getByRole('checkbox', { name: /^Reviewed/ }).click();
  await expect(window.status).toContainText(/1 of \d files? reviewed/);
  await window.app.close();

  const again = await open();
  await expect(again.page.getByRole('heading', { name: 'scale.cpp' })).toBeVisible();
  await expect(again.page.getByRole('checkbox', { name: /^Reviewed/ })).toBeChecked();
  await expect(again.button('Hide renames')).toHaveAttribute('aria-pressed', 'true');
  await expect(again.button('Split')).toBeVisible();
});

test('an edit keeps every other byte, and notes lead to their lines', async ({ home, open }) => {
  const saved = `\xef\xbb\xbf// Gr\xf6\xdfe\n${SCALE}`.replaceAll('\n', '\r\n').trimEnd();
  const blocked = '\n\n__global__ void wait() { asm volatile("wgmma.fence.sync.aligned;"); }\n';
  const window = await portedScale(home, open, { files: { 'scale.cu': saved, 'lib/fence.cu': blocked } });
  const { page, file, ported } = window;
  const generated = ported.read();

  await goToLine(window, 'return 0');
  await page.keyboard.type('\n// one more');
  await expect.poll(ported.read).toBe(generated.replace('return 0;', 'return 0;\r\n  // one more'));

  await page.keyboard.press('F8');
  await expect(page.getByRole('heading', { name: 'fence.cpp' })).toBeVisible();
  await expect(page.getByRole('region', { name: 'Selected hunk' }).getByRole('img', { name: 'blocker' })).toBeVisible();
  await expect(page.getByRole('tree', { name: 'Notes' })).toContainText('lib/fence.cu:3');
  await expectUsable(page);

  await page.getByRole('searchbox', { name: 'Filter files' }).fill('fence');
  await expect(file('scale.cpp')).toHaveCount(0);
  await expect(file('lib/fence.cpp')).toBeVisible();
});

test("in the smallest window the pickers and the file's name are whole", async ({ home, open }) => {
  const { app, page, button, picker } = await portedScale(home, open);
  await expect(picker('Device')).not.toHaveValue('');
  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setContentSize(900, 560));
  await expect.poll(() => page.evaluate('innerWidth')).toBe(900);
  // A processor's name can be of any length.
  const labels = page.locator('.toolbar select:not([aria-label=Device]) > button, .file-header h2');
  await expect(labels).toHaveCount(3);
  const lost = (all) => all.map((label) => label.scrollWidth - label.clientWidth);
  await picker('Device').evaluate((select) => (select.style.width = '130px'));
  expect(await labels.evaluateAll(lost)).toEqual([0, 0, 0]);
  await expect(button('Command Palette…')).toBeInViewport({ ratio: 1 });
});

test("a port opens on the chosen folder's own file, not on a shared header", async ({ home, open }) => {
  const kernels = Array.from(
    { length: 20 },
    (_, number) => `__global__ void kernel${number}() {}\n\nint gap${number};\n`,
  );
  writeFiles(home, { 'common/kernels.h': kernels.join('\n') });
  const files = { 'scale.cu': `#include "../common/kernels.h"\n${SCALE}` };
  const { page, file } = await portedScale(home, open, { files });
  await expect(file('common/kernels.h')).toContainText(/2\d/);
  await expect(page.getByRole('heading', { name: 'scale.cpp' })).toBeVisible();
});

test('a reverted insertion leaves a gap that can be seen and ticked', async ({ home, open }) => {
  const { page, button, side, ported } = await portedScale(home, open);
  const ticks = side('current').locator('.tick');
  await button('Revert').click();
  await expect.poll(ported.read).toMatch(/^#include <cstdio>/);
  await expect(button('Restore')).toBeVisible();
  await expect(side('current').locator('.diff-numbers .diff-selected')).toBeVisible();
  await expectUsable(page);
  await ticks.first().click();
  await expect(button('Reviewed')).toHaveAttribute('aria-pressed', 'true');
});
