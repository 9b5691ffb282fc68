import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { resourcePath } from '../../main/resources';
import { cli, startCli } from '../support/cli';
import { folderWith } from '../support/jobs';
import { cProject, eventually, newUser, processesWith, snapshot, vectorAddPort } from '../support/machine';

test('port, build, run and verify take the Jacobi sample to a verdict and leave its source alone', async () => {
  const cwd = folderWith({ 'wrong.txt': '' });
  const [source, port] = ["it's a $(source) é", 'the "port"; $(id) ü'].map((name) => path.join(cwd, name));
  fs.cpSync(resourcePath('samples/jacobi'), source, { recursive: true });
  const expected = fs.readFileSync(`${source}/expected.txt`, 'utf8');
  fs.writeFileSync(`${cwd}/wrong.txt`, expected.replace('23.3738', '23.4738'));
  const before = snapshot(source);

  expect(await cli(['port', source, '--to', 'sycl', '--out', port])).toMatchObject({ code: 0 });
  const built = await cli(['build', port]);
  expect(built.code, built.stderr).toBe(0);
  expect(await cli(['run', port])).toMatchObject({ code: 0, stdout: expected });

  const right = await cli(['verify', port, '--expect', `${source}/expected.txt`, '--json']);
  expect([right.code, right.json()]).toMatchObject([0, { verdict: 'matches', toolchain: 'icpx' }]);
  const wrong = await cli(['verify', port, '--expect', 'wrong.txt'], { cwd });
  expect(wrong.code).toBe(1);
  expect(wrong.stdout).toMatch(/^differs.*\n.*line 3: expected 23.4738, got 23.3738/);
  expect(wrong.stdout).toMatch(/^> .*23\.4738 +\| .*23\.3738$/m);
  expect(snapshot(source)).toEqual(before);
});

test('run leaves the streams, the arguments and the exit code to the program', async () => {
  const folder = cProject('printf("%s|%s|%c", argv[1], argv[2], getchar()); fputs("aside", stderr); return 7;');
  const result = await cli(['run', folder, '--', '--json', '$(id) x'], { input: 'k' });
  expect(result).toMatchObject({ code: 7, stdout: '--json|$(id) x|k', stderr: expect.stringContaining('aside') });
});

test.each(['SIGINT', 'SIGKILL'] as const)('%s ends the program and its children', async (signal) => {
  const folder = cProject('if (!fork()) setpgid(0, 0); signal(SIGTERM, SIG_IGN); fputs("up", stderr); pause();');
  const mark = `mark-${path.basename(folder)}`;
  const { child, ended, said } = startCli(['run', folder, '--', mark]);
  await eventually(() => expect(said()).toContain('upup'));
  child.kill(signal);
  expect((await ended).code).toBe(signal === 'SIGINT' ? 130 : null);
  await eventually(() => expect(processesWith(mark)).toEqual([]));
});

test.each([
  [['build', 'absent'], /absent does not exist\. Give a port/],
  [['verify', 'absent', '--history'], /absent does not exist/],
  [['port', 'absent', '--to', 'sycl', '--out', 'out'], /absent.*\. [A-Z]/],
  [['run', '.', '--toolchain', 'fancy'], /no toolchain "fancy"\. Use one of: .*gcc/],
  [['run', '.', '--device', 'tpu'], /no device "tpu"\. Use one of: .*cpu/],
  [['run', '.', '--run', 'large'], /no run named "large"/],
  [['run', '.', '--time-limit', 'soon'], /number of seconds/],
  [['build', '.', '-D', 'SIZE'], /NAME=VALUE/],
  [['verify', '.', '--expect', 'absent.txt'], /absent.txt is not a file/],
  [['bulid', '.', '--target', 'all'], /bulid is neither a folder nor a command\. The commands are .*build/],
  [['setup', 'fancy'], /Use one of: sycl/],
])('a wrong call exits with 2 and says what to do: %j', async (args, stderr) => {
  expect(await cli(args, { cwd: cProject('') })).toMatchObject({ code: 2, stderr: expect.stringMatching(stderr) });
});

test('a folder with no GPU code is refused, and no port is made', async () => {
  const out = path.join(folderWith(), 'port');
  const result = await cli(['port', cProject(''), '--to', 'sycl', '--out', out]);
  expect(result.code).not.toBe(0);
  expect(result.stderr).toMatch(/no CUDA/i);
  expect(fs.existsSync(out)).toBe(false);
});

test('a missing compiler is named, with the command that installs it', async () => {
  const [port, env] = [await vectorAddPort(), newUser()];
  const stderr = expect.stringMatching(/No SYCL compiler was found\. Run `portwright setup sycl`/);
  expect(await cli(['build', port], { env })).toMatchObject({ code: 1, stderr });
  const verified = await cli(['verify', port, '--json'], { env });
  expect([verified.code, verified.json()]).toMatchObject([1, { verdict: 'not-run', reason: stderr }]);
});

test('a failed build names its first error', async () => {
  const result = await cli(['build', cProject('return missing;'), '--json']);
  expect(result.code).toBe(1);
  expect(result.stderr).toMatch(/The build failed: main\.c:7: .*missing.*\nCorrect that and build again/);
  expect(result.json().diagnostics[0]).toMatchObject({ severity: 'error', file: 'main.c', line: 7 });
});

test('setup shows the size and the licence, and a failed install leaves nothing', async () => {
  const tools = folderWith({ micromamba: '#!/bin/sh\nmkdir -p "$4/bin"; echo "no space left" >&2; exit 1\n' });
  const env = { ...newUser(), PATH: `${tools}:/usr/bin:/bin` };
  const { code, stderr } = await cli(['setup', 'sycl'], { env });
  expect(code).toBe(1);
  expect(stderr).toMatch(/Size: +3\.4 GB.*Licence: Intel.*micromamba create.*The install failed: no space left/s);
  expect(fs.existsSync(`${env.XDG_DATA_HOME}/portwright/toolchains/sycl`)).toBe(false);
});
