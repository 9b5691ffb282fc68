import { WorkError } from '../errors';
import { ask, lastWords } from './execute';
import { findPrograms } from './files';
import type { Command, Environment, Host } from './host';
import { changedFrom, parseEnvironment, withVariables } from './shell-text';

/** The host as seen from inside an Apptainer or Singularity image. `outside` is the environment that starts it. */
export async function inContainer(host: Host, image: string, outside: Environment): Promise<Host> {
  const [runtime] = (await findPrograms(host, outside, ['apptainer', 'singularity'])).values();
  if (!runtime) throw new WorkError(`${image} needs apptainer or singularity, and neither is on PATH. Install one.`);

  let inside: Environment = {};
  // The environment is laid over the outer one, so that what Slurm sets for a job still arrives.
  const wrap = (command: Command): Command => {
    const folder = command.mount ?? command.cwd;
    const options = [...(folder ? ['--bind', folder] : []), '--pwd', command.cwd ?? '/'];
    const argv = withVariables(changedFrom(inside, command.env), command.argv);
    const gpus = '[ -e /dev/nvidiactl ] && gpus=--nv; [ -e /dev/kfd ] && gpus="$gpus --rocm"';
    const script = `gpus=; ${gpus}; exec "$0" --silent exec $gpus "$@"`;
    return { ...command, env: outside, argv: ['/bin/sh', '-c', script, runtime, ...options, image, ...argv] };
  };
  const first = await ask(host, wrap({ argv: ['env', '-0'] }));
  if (first.code !== 0) throw new WorkError(`The image ${image} does not start: ${lastWords(first)}`);
  inside = parseEnvironment(first.stdout.toString());
  return {
    ...host,
    environment: async () => inside,
    execute: (command, streams) => host.execute(wrap(command), streams),
    terminal: (command) => host.terminal(wrap(command)),
  };
}
