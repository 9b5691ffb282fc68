import { posix } from 'node:path';
import { WorkError } from '../errors';
import { lastWords } from '../jobs/execute';
import { copyOf, diagnosticsOf, failure, filesThat, layOut, MENTIONS_CUDA } from './clang-tools';
import type { Engine, EngineOutput } from './types';

const ROCM = {
  target: 'hip' as const,
  folders: ['"${ROCM_PATH:-/opt/rocm}"/bin', '/opt/rocm-*/bin'],
  howToGet: 'It comes with ROCm, and from github.com/ROCm/HIPIFY.',
};

export const hipifyPerl: Engine = {
  ...ROCM,
  id: 'hipify-perl',
  name: 'hipify-perl',
  programs: ['hipify-perl'],
  async translate(input, workshop) {
    const files = filesThat(MENTIONS_CUDA, input);
    // It hands names to a shell, so it gets numbers. With a .prehip in place, it reads that and calls no shell at all.
    files.forEach((file, number) => {
      for (const name of [`${number}.cu`, `${number}.cu.prehip`]) workshop.write(name, input.texts.get(file)!);
    });
    const outputs = new Map<string, EngineOutput>();
    if (files.length === 0) return { outputs };
    const result = await workshop.run(['-inplace', ...files.map((_, number) => `${number}.cu`)]);
    if (result.code !== 0) throw new WorkError(`hipify-perl failed: ${lastWords(result)}`);
    files.forEach((file, number) => outputs.set(file, { text: workshop.read(`${number}.cu`), warnings: [] }));

    const said = result.stderr.toString();
    const warn = (number: string, line: string, text: string, isLeft: boolean): unknown =>
      outputs.get(files[Number(number)])?.warnings.push({ line: Number(line), text, kind: isLeft ? 'left' : 'review' });
    for (const [, number, line, text] of said.matchAll(/^ *(\d+)\.cu:(\d+): warning: (.*)/gm)) {
      warn(number, line, text, /^(?:unsupported|experimental) (?:\w+ )+identifier/.test(text));
    }
    // It also prints each line in which a name still looks like CUDA's, be that in a comment or the user's own.
    for (const [, number, line, name] of said.matchAll(/^ *warning: (\d+)\.cu:#(\d+) : .*?\b(cuda[A-Z]\w+)/gm)) {
      warn(number, line, `${name} is left as it was`, false);
    }
    return { outputs };
  },
};

export const hipifyClang: Engine = {
  ...ROCM,
  id: 'hipify-clang',
  name: 'hipify-clang',
  programs: ['hipify-clang'],
  async translate(input, workshop) {
    const cuda = await workshop.cudaFolder();
    const flags = [...(cuda ? [`--cuda-path=${cuda}`] : []), ...layOut(input, workshop)];
    const outputs = new Map<string, EngineOutput>();
    for (const file of filesThat(MENTIONS_CUDA, input)) {
      const copy = copyOf(workshop, file);
      // It parses a temporary copy, which no longer lies beside the headers.
      const result = await workshop.run([copy, `-I${posix.dirname(copy)}`, ...flags]);
      const text = workshop.read(`in/${file}.hip`);
      const warnings = [...diagnosticsOf(result, workshop)].flatMap(([place, list]) =>
        posix.basename(place).startsWith(posix.basename(file)) ? list : [],
      );
      outputs.set(file, text === undefined ? failure(result, 'left') : { text, warnings });
    }
    return { outputs };
  },
};
