import path from 'node:path';
import { expectUsable } from './looks.js';
import { cursorLine, SCALE, textFile } from './projects.js';
import { COMPILING, expect, test, writeFiles } from './workbench.js';

test("the overview's figures lead to their lines, and a folder can be left out", async ({ home, open }) => {
  const folder = writeFiles(path.join(home, 'mixed'), {
    'gpu/scale.cu': SCALE,
    'gpu/fence.cu': '// A fence\n__global__ void wait() { asm volatile("wgmma.fence.sync.aligned;"); }\n',
    'algebra/blas.cu':
      '#ifdef HAVE_GPU\n#include <cublas_v2.h>\nvoid start(cublasHandle_t *handle) { cublasCreate(handle); }\n#endif\n',
    'legacy/loop.c': 'void twice(int *a) {\n#pragma acc parallel loop\n  for (int i = 0; i < 8; i++) a[i] *= 2;\n}\n',
  });
  const { page, button, file } = await open({ folder });
  const table = (name) => page.getByRole('table', { name });
  await expect(table(/Programming models/)).toContainText(/CUDA.*OpenACC/s);
  await expect(table('Lines by preprocessor guard')).toContainText('HAVE_GPU');
  await expect(table('Vendor libraries')).toContainText(/cuBLAS.*oneM/s);
  await expect(table('Blockers by cause')).toContainText(/PTX|assembly/);
  await expect(button('OpenACC to OpenMP')).toBeVisible();
  await expectUsable(page);

  await table('Blockers by cause')
    .getByRole('row', { name: /PTX|assembly/ })
    .getByRole('button')
    .click();
  await page.getByRole('option', { name: 'gpu/fence.cu:2' }).click();
  await expect.poll(() => cursorLine(page)).toContain('wgmma');

  await button('Show Overview').click();
  await page.getByRole('checkbox', { name: 'algebra' }).uncheck();
  await button('Port to SYCL').click();
  await expect(file('gpu/scale.cpp')).toBeVisible();
  await expect(file('algebra')).toHaveCount(0);
});

test('CPU loops are ranked by time, and only those that are ticked are offloaded', async ({ home, open }) => {
  const { page, button, side, status } = await open();
  await button(/Heat flow/).click();
  const loops = page.getByRole('table', { name: 'Loops to offload' });
  const printing = loops.getByRole('row', { name: /Stays on the host/ });
  await expect(printing.getByRole('checkbox')).toBeDisabled();
  await button('Time the loops').click();
  const times = loops.getByRole('cell', { name: /^[\d.]+ [mµ]?s$/ });
  await expect(times.nth(1)).toBeVisible(COMPILING);
  // Which loop is slowest differs from run to run.
  const inSeconds = (text) => parseFloat(text) * { s: 1, ms: 1e-3, µs: 1e-6 }[text.split(' ')[1]];
  const seconds = (await times.allTextContents()).map(inSeconds);
  expect(seconds).toEqual(seconds.toSorted((one, other) => other - one));
  await expect(loops.getByRole('row', { name: /step/ })).toContainText(/\d [mµ]?s/);
  await expectUsable(page);

  await loops.getByRole('checkbox', { name: 'mean' }).uncheck();
  await button('Offload the loops').click();
  await expect(side('current')).toContainText('omp target');
  const ported = textFile(home, 'Portwright/heat-openmp-openmp/heat.cpp').read();
  expect(ported).toMatch(/int width\) \{[^}]*#pragma omp target/);
  expect(ported).toContain('#pragma omp parallel for reduction(+ : total)');
  await button('Verify').click();
  await expect(status).toContainText(/matches\s*on /, COMPILING);

  await button('Show Overview').click();
  await expect(loops.getByRole('checkbox', { name: 'mean' })).not.toBeChecked();
  await expect(loops.getByRole('checkbox', { name: 'step' })).toBeChecked();
});

test('the PyTorch sample is ported and verified in the environment that has PyTorch', async ({ open }) => {
  const { page, button, picker, side, status } = await open();
  await button(/PyTorch/).click();
  await expect(picker('Target')).toHaveValue('xpu');
  await button('Port').click();
  await expect(side('current')).toContainText('xpu');
  await button('Verify').click();
  await expect(status).toContainText(/matches\s*on /, COMPILING);
  await expectUsable(page);
});

test('a port is made again in the standard dialect and with buffers', async ({ home, open }) => {
  const { page, button, picker, side } = await open();
  await button(/Vector addition/).click();
  await button('Port').click();
  await expect(side('current')).toBeVisible();
  await button('Port Options…').click();
  await picker('Dialect').selectOption('standard');
  await picker('Memory').selectOption('buffers');
  await expectUsable(page);
  await page.getByRole('dialog').getByRole('button', { name: 'Port again' }).click();
  await expect.poll(textFile(home, 'Portwright/vector-add-sycl/vector_add.cpp').read).toContain('buffer');
  await expect
    .poll(textFile(home, 'Portwright/vector-add-sycl/.portwright/manifest.json').read)
    .toMatch(/dialect": *"standard/);
});

test('the forecast counts the files that the port then changes, with the chosen options', async ({ home, open }) => {
  const folder = writeFiles(path.join(home, 'pair'), {
    'scale.cu': SCALE,
    'other.cu': SCALE,
    Makefile:
      'all: scale other\nscale: scale.cu\n\tnvcc -o scale scale.cu\nother: other.cu\n\tnvcc -o other other.cu\n',
  });
  const { page, button, status } = await open({ folder });
  await expect(page.getByRole('main')).toContainText('changes 3 files');
  await expectUsable(page);
  await button('Options…').click();
  await page.getByLabel('Build target').fill('scale');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('main')).toContainText('changes 2 files');
  await button('Port to SYCL').click();
  await expect(status).toContainText('0 of 2 files reviewed');
});
