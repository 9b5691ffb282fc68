import fs from 'node:fs';
import { beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { run } from '../../main/build/run';
import { shellLaunch } from '../../main/doctor/shell';
import { profile } from '../../main/profile/profile';
import { verifyBatch } from '../../main/verify/every-device';
import { verify } from '../../main/verify/verify';
import { freePort, startCluster } from '../support/cluster';
import { folderWith, recorder } from '../support/jobs';
import {
  cProject,
  eventually,
  inTerminal,
  processesWith,
  SYCL_PREFIX,
  vectorAddPort,
  withConfig,
} from '../support/machine';

let cluster;
beforeAll(async () => {
  cluster = await startCluster();
  return cluster.stop;
});
beforeEach(async () => {
  const hosts = [
    { id: 'login', ...cluster.ssh },
    { id: 'batch', ...cluster.ssh, slurm: { partition: 'main', time: '10' } },
    { id: 'wrong', ...cluster.ssh, slurm: { partition: 'absent' } },
    { id: 'down', ssh: 'cluster', sshOptions: [...cluster.ssh.sshOptions, '-p', String(await freePort())] },
  ];
  const profiles = [{ id: 'site', host: 'batch', compiler: 'icpx', modules: ['sycl/2025'] }];
  withConfig({ hosts, profiles });
});

/** A program that forks, says so, and then waits for a file. */
async function startWaiting(host: string) {
  const folder = cProject(
    'if (!fork()) pause(); puts("waiting"); fflush(stdout); while (access(argv[1], F_OK)) usleep(50000); puts("released");',
  );
  const request = { folder, host, toolchain: 'gcc', args: [`${folder}/release`] };
  const context = recorder();
  const ended = run(request, context).catch((error) => error);
  await eventually(() => expect(context.stdout, context.log).toBe('waiting\n'));
  const nothingRuns = () =>
    eventually(() => expect([processesWith(request.args[0]), cluster.queue()]).toEqual([[], '']));
  return { request, context, ended, nothingRuns };
}

test('a port is built through SSH with an Lmod module, and verified through Slurm', async () => {
  const module = `prepend_path("PATH", "${SYCL_PREFIX}/bin")
    prepend_path("LD_LIBRARY_PATH", "${SYCL_PREFIX}/lib")
    setenv("OCL_ICD_FILENAMES", "${SYCL_PREFIX}/lib/libintelocl.so")`;
  folderWith({ 'modules/sycl/2025.lua': module }, cluster.home);
  const [folder, context] = [await vectorAddPort(), recorder()];
  const result = await verify({ folder, host: 'batch', toolchain: 'site' }, context);
  expect(result, context.log).toMatchObject({ verdict: 'matches', host: 'batch', toolchain: 'site', device: 'cpu' });
  expect(context.log).toMatch(/Submitted Slurm job \d+/);
  expect(fs.existsSync(`${folder}/.portwright/build`)).toBe(false);
});

describe('over SSH', () => {
  test('only changed files are sent, and arguments and exit codes arrive as they are', async () => {
    const folder = cProject('printf("%s", argv[1]); return 255;', undefined, { 'old data.txt': '1', 'kept.txt': '2' });
    const request = { folder, host: 'login', args: [`'$(id)' "é"`] };
    const [first, second] = [recorder(), recorder()];
    expect((await run(request, first)).outcome.exitCode).toBe(255);
    expect(first.stdout).toBe(request.args[0]);

    fs.rmSync(`${folder}/old data.txt`);
    fs.writeFileSync(`${folder}/kept.txt`, '3');
    await run(request, second);
    expect(second.log).toContain('Sending 1 of 3 files to login');
    const terminal = inTerminal(await shellLaunch({ folder, host: 'login' }, recorder()));
    terminal.write('echo "<$(cat *.txt) $HOME>"\r');
    await eventually(() => expect(terminal.shown).toContain(`<3 ${cluster.home}>`));
  });

  test('the reference may run on another host, and written files are compared across the two', async () => {
    const writer = (value) => cProject(`fprintf(fopen("out.txt", "w"), "sum: ${value}\\n");`);
    const result = await verify({ folder: writer(2), against: writer(3), originalHost: 'login' }, recorder());
    expect(result).toMatchObject({ verdict: 'differs', host: 'local', difference: { where: 'out.txt' } });
  });

  test('a profile is taken there', async () => {
    const folder = cProject('#pragma omp parallel\nusleep(10);');
    const result = await profile({ folder, host: 'login', defines: { CFLAGS: '-fopenmp' } }, recorder());
    expect(result.profile.rows).toMatchObject([{ kind: 'loop', file: 'main.c', line: 7 }]);
  });

  test('a host that is down is named', async () => {
    const reason = expect.stringMatching(/The connection to down failed: .*refused\. Check that `ssh cluster` works/);
    expect(await verify({ folder: cProject(''), host: 'down' }, recorder())).toMatchObject({
      verdict: 'not-run',
      reason,
    });
  });

  test('a dropped connection ends the job, and says so', async () => {
    const { ended, nothingRuns } = await startWaiting('login');
    cluster.drop();
    expect((await ended).message).toMatch(/The connection to login failed/);
    await nothingRuns();
  });
});

test.each(['login', 'batch'])('a cancelled job leaves nothing running on %s', async (host) => {
  const { context, ended, nothingRuns } = await startWaiting(host);
  context.cancel();
  expect((await ended).name).toBe('AbortError');
  await nothingRuns();
});

describe('through Slurm', () => {
  test('a rejected job is not run', async () => {
    const result = await verify({ folder: cProject(''), host: 'wrong' }, recorder());
    expect(result).toMatchObject({
      verdict: 'not-run',
      reason: expect.stringMatching(/rejected.*invalid partition/is),
    });
    expect(cluster.queue()).toBe('');
  });

  test('a job outlives a dropped connection, and the same command attaches to it', async () => {
    const { request, ended, nothingRuns } = await startWaiting('batch');
    const job = cluster.queue();
    cluster.drop();
    expect((await ended).message).toMatch(/dropped\. The Slurm job goes on/);
    fs.writeFileSync(request.args[0], '');
    const context = recorder();
    expect((await run(request, context)).outcome.exitCode).toBe(0);
    expect(context.log).toContain(`Attaching to Slurm job ${job} again`);
    expect(context.stdout).toBe('waiting\nreleased\n');
    await nothingRuns();
  });

  test('a job that someone else cancels is not taken for a run', async () => {
    const { ended, nothingRuns } = await startWaiting('batch');
    cluster.command('scancel', cluster.queue());
    expect((await ended).message).toMatch(/Slurm ended the job before the program had finished/);
    await nothingRuns();
  });

  test("a job has a task for each of its launcher's ranks", async () => {
    const context = recorder();
    const folder = cProject('printf("%s", getenv("SLURM_NTASKS"));');
    await run({ folder, host: 'batch', toolchain: 'gcc', launcher: 'srun -n 3' }, context);
    expect(context.stdout, context.log).toBe('333');
    expect(cluster.command('scontrol', 'show', 'job')).toContain('NumTasks=3');
  });

  test("a shell on a compute node has the login's variables, and no command line shows them", async () => {
    const launch = await shellLaunch({ folder: cProject(''), host: 'batch', onDevices: true }, recorder());
    const terminal = inTerminal(launch);
    terminal.write('echo "<$SITE_TOKEN $SLURM_JOB_NAME>"\r');
    await eventually(() => expect(terminal.shown).toContain('<token-of-the-site portwright>'));
    expect(processesWith('token-of-the-site')).toEqual([]);
    terminal.write('exit\r');
    await eventually(() => expect(cluster.queue()).toBe(''));
  });

  test('a batch goes out as one job array', async () => {
    const folders = [1, 2].map((sum) => cProject(`puts("sum: ${sum}");`, undefined, { 'expected.txt': 'sum: 1\n' }));
    const context = recorder();
    const results = await verifyBatch(
      folders.map((folder) => ({ folder, host: 'batch', toolchain: 'gcc' })),
      false,
      context,
    );
    expect(
      results.map(({ verdict }) => verdict),
      results[1].reason,
    ).toEqual(['matches', 'differs']);
    expect(context.log.match(/Submitted Slurm job.*/g)).toEqual([expect.stringContaining('an array of 2')]);
  });
});
