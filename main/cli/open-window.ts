import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { electronRuntime, sandboxSwitches } from '../../scripts/electron-runtime.js';
import { WorkError } from '../errors';
import { resourcePath } from '../resources';

function findRuntime(): ReturnType<typeof electronRuntime> {
  try {
    return electronRuntime();
  } catch (error) {
    throw new WorkError((error as Error).message);
  }
}

/** Runs the desktop app until it closes, and gives its exit code. */
export async function openWindow(folder: string | undefined): Promise<number> {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    throw new WorkError(
      'There is no display to open a window on. Run portwright --help for the commands that need none.',
    );
  }
  const { executable } = findRuntime();
  const packageRoot = path.dirname(resourcePath());
  const args = [...sandboxSwitches(), packageRoot, ...(folder === undefined ? [] : [path.resolve(folder)])];
  // Terminals inside other Electron apps can inherit this, and it would turn the runtime into plain Node.
  const app = spawn(executable, args, { stdio: 'inherit', env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined } });
  for (const signal of ['SIGTERM', 'SIGINT'] as const) process.on(signal, () => app.kill(signal));
  const [code] = await once(app, 'exit');
  return code ?? 1;
}
