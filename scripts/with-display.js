// Runs a command on a virtual display, so that windows neither need a screen nor take the keyboard from their user.
import { spawnSync } from 'node:child_process';

const virtual = !spawnSync('xvfb-run', ['--help']).error;
if (!virtual && process.platform === 'linux' && !process.env.DISPLAY) {
  console.error('The window needs a display. Install the packages xvfb and xauth.');
  process.exit(1);
}
const [file, ...args] = [
  ...(virtual ? ['xvfb-run', '-a', '-s', '-screen 0 1600x1000x24'] : []),
  ...process.argv.slice(2),
];
process.exitCode = spawnSync(file, args, { stdio: 'inherit' }).status ?? 1;
