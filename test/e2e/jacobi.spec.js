import { expectUsable } from './looks.js';
import { COMPILING, expect, test } from './workbench.js';

test('the Jacobi sample is ported, built, run and verified', async ({ open }) => {
  const { page, button, side, file, tab, terminal, status, type } = await open();
  await expect(button(/Jacobi/)).toBeVisible();
  await expectUsable(page);
  await button(/Jacobi/).click();

  await expect(page.getByRole('table', { name: /Programming models/ })).toContainText('CUDA');
  await expect(button('Build')).toBeDisabled();
  await expectUsable(page);
  await button('Port to SYCL').click();
  await expect(side('original').locator('.diff-word').first()).toBeVisible();
  await expect(side('current').locator('.diff-generated').first()).toBeVisible();
  await expect(file('CMakeLists.txt').getByRole('img', { name: 'ported' })).toBeVisible();

  await expect(page.getByRole('combobox', { name: 'Toolchain' })).toHaveValue(/icpx/);
  await expect(page.getByRole('combobox', { name: 'Device' })).not.toHaveValue('');
  await button('Build').click();
  await expect(terminal).toContainText('$ cmake');
  await expect(terminal).toContainText('Built 1 program', COMPILING);
  await button('Run').click();
  await expect(terminal).toContainText(/converged.*exited with 0/s, COMPILING);
  await button('Verify').click();
  await expect(status).toContainText(/matches\s*on /, COMPILING);
  await expect(page.getByRole('tabpanel')).toContainText('8 lines');
  await expectUsable(page);

  await tab('Terminal').click();
  await page.getByRole('tablist', { name: 'Terminals' }).getByRole('tab', { name: /icpx/ }).click();
  await type('echo "found $(basename "$(command -v icpx)")"');
  await expect(terminal).toContainText('found icpx');
});
