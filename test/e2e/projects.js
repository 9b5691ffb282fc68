import fs from 'node:fs';
import path from 'node:path';
import { expect, writeFiles } from './workbench.js';

export const SCALE = `#include <cstdio>
#include <cuda_runtime.h>

// Multiplies each value by a factor.
__global__ void scale(float *values, float factor, int count) {
  int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < count) values[index] *= factor;
}

static float sum(const float *values, int count) {
  float total = 0;
  for (int index = 0; index < count; index++) {
    total += values[index];
  }
  return total;
}

int main() {
  const int count = 64;
  const float factor = 2;
  float host[count];
  for (int index = 0; index < count; index++) host[index] = index;

  float *values;
  cudaMallocManaged(&values, sizeof host);
  for (int index = 0; index < count; index++) values[index] = host[index];
  scale<<<2, 32>>>(values, factor, count);

  // One blank line and a comment keep these hunks apart.

  cudaDeviceSynchronize();
  std::printf("count %d\\n", count);
  std::printf("sum %.1f\\n", sum(values, count));
  return 0;
}
`;

export function scaleProject(home, files = {}) {
  return writeFiles(path.join(home, 'scale'), {
    'scale.cu': SCALE,
    'expected.txt': 'count 64\nsum 4032.0\n',
    ...files,
  });
}

export function textFile(...parts) {
  const file = path.join(...parts);
  const read = () => fs.readFileSync(file, 'latin1');
  return { read, replace: (old, text) => fs.writeFileSync(file, read().replace(old, text), 'latin1') };
}

/** Opens the small project and ports it. */
export async function portedScale(home, open, { files, env } = {}) {
  const source = scaleProject(home, files);
  const window = await open({ folder: source, env });
  await window.button('Port').click();
  await expect(window.side('current')).toContainText('scale');
  const port = path.join(home, 'Portwright/scale-sycl');
  return { ...window, source, port, original: textFile(source, 'scale.cu'), ported: textFile(port, 'scale.cpp') };
}

export const cursorLine = (page) =>
  page.evaluate('getSelection().anchorNode?.parentElement.closest(".cm-line")?.textContent');

/** Puts the cursor at the end of a line of the port, by way of quick open. */
export async function goToLine({ page, ported }, text) {
  const line =
    ported
      .read()
      .split('\n')
      .findIndex((one) => one.includes(text)) + 1;
  expect(line).toBeGreaterThan(0);
  await page.keyboard.press('Control+p');
  await page.getByRole('combobox', { name: 'Go to file' }).fill(`scale.cpp:${line}`);
  await page.keyboard.press('Enter');
  await expect.poll(() => cursorLine(page)).toContain(text);
  await page.keyboard.press('End');
}

/** The command lines of the living processes that work in or below a folder. */
export function processesIn(folder) {
  return fs.readdirSync('/proc').flatMap((id) => {
    try {
      const isInside = `${fs.readlinkSync(`/proc/${id}/cwd`)}/`.startsWith(`${folder}/`);
      return isInside ? fs.readFileSync(`/proc/${id}/cmdline`, 'utf8').replaceAll('\0', ' ').trim() : [];
    } catch {
      return [];
    }
  });
}

/** A project whose build never ends, with one child in the background. */
export const slowProject = (home) =>
  writeFiles(path.join(home, 'slow'), {
    'main.c': 'int main() { return 0; }\n',
    Makefile: 'app:\n\tsleep 1001 & sleep 1002\n',
  });

export const sleepersIn = (home) => () => processesIn(home).filter((line) => /^sleep 100\d/.test(line));
