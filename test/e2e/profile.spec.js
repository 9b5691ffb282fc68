import { expectUsable } from './looks.js';
import { cursorLine, goToLine, portedScale } from './projects.js';
import { COMPILING, expect, test } from './workbench.js';

test("the Jacobi port's hottest kernel leads to its source", async ({ open }) => {
  const { page, button, side } = await open();
  await button(/Jacobi/).click();
  await button('Port to SYCL').click();
  await expect(side('current')).toBeVisible();
  await button('Profile').click();
  const rows = page.getByRole('table', { name: 'Time by kernel and copy' }).getByRole('row');
  const hottest = rows.filter({ hasNotText: /^(copy|fill) / }).nth(1);
  await expect(hottest).toContainText(/^sweep.*3,500/, COMPILING);
  await expect(page.getByRole('img', { name: /^Timeline/ })).toBeVisible();
  await expectUsable(page);

  await hottest.getByRole('button', { name: 'sweep' }).click();
  await expect.poll(() => cursorLine(page)).toContain('void sweep(');
  await hottest.getByRole('button', { name: /^jacobi\.cpp:/ }).click();
  await expect.poll(() => cursorLine(page)).toContain('launch');

  const vtune = page.getByRole('combobox', { name: 'Profiler' }).locator('option', { hasText: 'VTune: GPU offload' });
  await expect(vtune).toHaveAttribute('disabled');
  await expect(vtune).toHaveAttribute('data-detail', /not found.*Toolkit/);
});

test('gdb stops at a breakpoint, which has moved with its line', async ({ home, open }) => {
  const window = await portedScale(home, open);
  const { page, button, terminal, type } = window;
  await goToLine(window, 'return total');
  await page.keyboard.press('F9');
  await goToLine(window, 'float total = 0');
  await page.keyboard.type('\n// one line further down');
  await button('Debug').click();
  await button('Trust and continue').click();
  await expect(terminal).toContainText(/Breakpoint 1, sum .*return total;/s, COMPILING);
  await type('print total');
  await expect(terminal).toContainText('$1 = 4032');
});
