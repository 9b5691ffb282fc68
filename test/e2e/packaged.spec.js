import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { processesIn } from './projects.js';
import { COMPILING, expect, root, startPlainly, test } from './workbench.js';

function unpackedApp(home) {
  execFileSync(process.execPath, [path.join(root, 'scripts/package-app.js'), 'dir']);
  const installed = path.join(home, 'an app');
  fs.cpSync(path.join(root, 'release/linux-unpacked'), installed, { recursive: true });
  fs.rmSync(path.join(root, 'release/linux-unpacked'), { recursive: true });
  return path.join(installed, 'portwright-desktop');
}

const FUSES = {
  RunAsNode: false,
  EnableNodeOptionsEnvironmentVariable: false,
  EnableNodeCliInspectArguments: false,
  GrantFileProtocolExtraPrivileges: false,
  OnlyLoadAppFromAsar: true,
};

test('the packaged app has hardened fuses, and does the main job away from the checkout', async ({ home }) => {
  const executable = process.env.PACKAGED_APP ?? unpackedApp(home);
  const wire = await getCurrentFuseWire(path.join(path.dirname(executable), 'portwright-desktop'));
  const isOn = (name) => String.fromCharCode(wire[FuseV1Options[name]]) === '1';
  expect(Object.fromEntries(Object.keys(FUSES).map((name) => [name, isOn(name)]))).toEqual(FUSES);

  const app = startPlainly(home, executable);
  try {
    const { page, button, side, status, type, errors } = await app.connect();
    await button(/Vector addition/).click();
    await button('Port to SYCL').click();
    await expect(side('current').locator('.diff-generated').first()).toBeVisible();
    // The terminal and the file watcher are the two native modules.
    await type('touch made-by-$(basename "$(command -v icpx)")');
    await expect(page.getByRole('tree', { name: 'Files' })).toContainText('made-by-icpx');
    await button('Verify').click();
    await expect(status).toContainText(/matches\s*on /, COMPILING);
    expect(errors).toEqual([]);
  } finally {
    await app.quit();
  }
  await expect.poll(() => processesIn(home)).toEqual([]);
});
