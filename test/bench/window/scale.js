// The longest task of the page's thread in a 50,000-file project with a 20,000-line diff, from Chromium's own trace.
import path from 'node:path';
import { expect, launch, writeFiles } from '../../e2e/workbench.js';
import { rounded } from './measure.js';

const FILES = 50_000;
const DIFF_LINES = 20_000;
const SLOW = { timeout: 600_000 };

const kernel = (number) => `__global__ void scale${number}(float *values, int count) {
  int index = blockIdx.x * blockDim.x + threadIdx.x;
  float factor = ${number} / 100.0f;
  if (index < count) values[index] = sqrtf(values[index]) * factor;
}

void start${number}(float *values, int count) {
  scale${number}<<<(count + 255) / 256, 256>>>(values, count);
}

`;

function largeProject(folder) {
  const small = Array.from({ length: FILES - 1 }, (_, number) =>
    number % 25 === 0
      ? [`part${number % 49}/unit${number % 20}/kernel${number}.cu`, kernel(number)]
      : [`part${number % 49}/unit${number % 20}/file${number}.h`, `int value${number}();\n`],
  );
  const large = Array.from({ length: DIFF_LINES / 10 }, (_, number) => kernel(FILES + number)).join('');
  return writeFiles(folder, Object.fromEntries([...small, ['large.cu', large]]));
}

/** CPU time leaves out the stretches in which a busy machine ran something else. */
async function longestTask(page, work) {
  const session = await page.context().newCDPSession(page);
  const events = [];
  session.on('Tracing.dataCollected', ({ value }) => value.forEach((event) => events.push(event)));
  const traceConfig = { includedCategories: ['disabled-by-default-devtools.timeline'], excludedCategories: ['*'] };
  await session.send('Tracing.start', { traceConfig });
  const began = performance.now();
  await work();
  const seconds = rounded((performance.now() - began) / 1000);
  await Promise.all([
    new Promise((resolve) => session.once('Tracing.tracingComplete', resolve)),
    session.send('Tracing.end'),
  ]);
  const thread = events.find(({ name, args }) => name === 'thread_name' && args.name === 'CrRendererMain');
  const tasks = events.filter(({ name, pid, tid }) => name === 'RunTask' && pid === thread.pid && tid === thread.tid);
  const longest = (key) => rounded(tasks.reduce((most, task) => Math.max(most, task[key] ?? 0), 0) / 1000);
  return { seconds, tasks: tasks.length, 'longest, CPU ms': longest('tdur'), 'longest, wall ms': longest('dur') };
}

export async function scale(home) {
  const source = largeProject(path.join(home, 'large'));
  const { app, page, button, side, answerDialogs } = await launch(home, { size: [1440, 900] });
  // Plain selectors only: finding an element by its role is itself a long task.
  const shown = (selector) => expect(page.locator(selector).first()).toBeVisible(SLOW);
  const scroll = async (selector, pixels) => {
    await page.locator(selector).hover();
    for (let turn = 0; turn < 30; turn++) {
      await page.mouse.wheel(0, pixels);
      await page.waitForTimeout(30);
    }
  };
  const press = async (keys, times = 1) => {
    for (let turn = 0; turn < times; turn++) await page.keyboard.press(keys, { delay: 30 });
  };
  const steps = {
    'open, and scroll while it is scanned': async () => {
      await press('Control+o');
      await shown('#files .list-row');
      await scroll('#files', 100);
      await shown('.overview .chart');
    },
    'show all files, and scroll while it is ported': async () => {
      await page.locator('#file-filter').pressSequentially('part', { delay: 50 });
      await press('F4');
      await scroll('#files', 30_000);
      await shown('.diff-side.current .diff-generated');
    },
    'scroll the diff': () => scroll('.diff', 9000),
    'step through hunks, and mark them': async () => {
      await press('Alt+ArrowDown', 10);
      await press('Control+Enter', 3);
      await shown('.diff-reviewed');
    },
    'type in the diff': async () => {
      await press('End');
      await page.keyboard.type(' // a few words of my own', { delay: 80 });
      await shown('.diff-hand');
    },
    'switch to unified, and scroll while it is ported again': async () => {
      await page.locator('button', { hasText: 'Unified' }).click();
      await press('F4');
      await scroll('.diff', 9000);
      await expect(page.locator('.status-bar .spinner')).toHaveCount(0, SLOW);
    },
    'go to a file': async () => {
      await press('Control+p');
      await page.keyboard.type('kernel49975', { delay: 80 });
      await press('Enter');
      await expect(side('current')).toContainText('scale49975', SLOW);
    },
  };
  try {
    await answerDialogs(source);
    await button('Open folder…').waitFor();
    const results = {};
    for (const [name, work] of Object.entries(steps)) results[name] = await longestTask(page, work);
    return results;
  } finally {
    await app.close();
  }
}
