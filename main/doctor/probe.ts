import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import type { Device } from '../devices/types';
import { WorkError } from '../errors';
import { ask, lastWords } from '../jobs/execute';
import { writeHostFile } from '../jobs/files';
import { cachePath } from '../jobs/folders';
import type { Host } from '../jobs/host';
import { exitProblem } from '../jobs/process';
import { resourcePath } from '../resources';
import type { Toolchain } from '../toolchains/family';

const ANSWER = '42';

/** Builds a tiny program and runs it on the toolchain's best device. Gives the problem, or null if it computed the answer. */
export async function probe(
  host: Host,
  toolchain: Toolchain,
  devices: Device[],
  signal?: AbortSignal,
): Promise<string | null> {
  const { family } = toolchain;
  const [model] = family.models;
  const file = readdirSync(resourcePath('probes')).find((name) => name.startsWith(`${model}.`)) ?? 'plain.cpp';
  const device = devices.find((one) => !family.deviceProblem(toolchain, one, model));
  // Not in /tmp, which a cluster's compute nodes do not share.
  const cwd = `${host.copies ?? cachePath()}/probe-${randomUUID()}`;
  try {
    const { compilers, flags, env } = await family.recipe(toolchain, { model, device, arch: device?.arch });
    await writeHostFile(host, `${cwd}/${file}`, readFileSync(resourcePath('probes', file)));
    if (!family.isInterpreter) {
      const argv = [compilers.HIP ?? compilers.CUDA ?? compilers.CXX!, ...flags, file, '-o', 'probe'];
      const command = { argv, cwd, env: { ...toolchain.env, ...env }, timeLimit: 300 };
      const built = await ask(toolchain.host, command, { signal });
      if (built.code !== 0) return `It cannot build a tiny program: ${lastWords(built)}`;
    }
    if (!device)
      return `It builds programs, but no device here can run them. ${family.deviceProblem(toolchain, devices[0], model)}`;

    const runEnv = { ...toolchain.env, ...family.runEnvironment(toolchain, device, model) };
    const ran = await ask(
      toolchain.host,
      {
        argv: family.isInterpreter ? [toolchain.compiler, file] : ['./probe'],
        cwd,
        env: runEnv,
        onDevices: true,
        timeLimit: 120,
      },
      { signal },
    );
    if (ran.code === 0 && ran.stdout.toString().trim() === ANSWER) return null;
    return `On ${device.name}, a tiny program ${exitProblem(ran) ?? 'gave a wrong answer'}: ${lastWords(ran)}`;
  } catch (error) {
    if (error instanceof WorkError) return error.message;
    throw error;
  } finally {
    await ask(host, { argv: ['rm', '-rf', cwd] });
  }
}
