import { posix } from 'node:path';
import { WorkError } from '../errors';
import { lastWords } from '../jobs/execute';
import { languageOf } from '../translate/languages';
import { copyOf, diagnosticsOf, layOut } from './clang-tools';
import type { Engine, EngineOutput } from './types';

const COMMENT = /^[ \t]*\/\*\n[ \t]*DPCT\d+:\d+:[^]*?\*\/\n/gm;

/** What SYCLomatic may call a file in its output. */
function namesOf(file: string): string[] {
  return [file.replace(/\.cu$/i, '.dp.cpp').replace(/\.cuh$/i, '.dp.hpp'), `${file}.dp.cpp`, file];
}

export const syclomatic: Engine = {
  id: 'syclomatic',
  name: 'SYCLomatic',
  target: 'sycl',
  programs: ['c2s', 'dpct'],
  folders: ['"${ONEAPI_ROOT:-/opt/intel/oneapi}"/dpcpp-ct/*/bin', '~/intel/oneapi/dpcpp-ct/*/bin'],
  howToGet: 'Get it from github.com/oneapi-src/SYCLomatic, or as dpct with oneAPI 2025.3 or older.',
  async translate(input, workshop) {
    const cuda = await workshop.cudaFolder();
    const result = await workshop.run([
      `--in-root=${copyOf(workshop, '')}`,
      `--out-root=${workshop.folder}/out`,
      '--gen-helper-function',
      ...(cuda ? [`--cuda-include-path=${cuda}/include`] : []),
      ...layOut(input, workshop).map((flag) => `--extra-arg=${flag}`),
      ...input.sources.filter((file) => languageOf(file) !== 'fortran').map((file) => copyOf(workshop, file)),
    ]);
    const made = new Set(workshop.list('out'));
    if (made.size === 0) throw new WorkError(`SYCLomatic failed: ${lastWords(result)}`);

    // The port keeps its own names, which its build files use, and its notes stand beside the code.
    const files = [...input.texts.keys()];
    const ownNames = new Map(
      files.flatMap((file) =>
        namesOf(posix.basename(file))
          .slice(0, 2)
          .map((name) => [name, posix.basename(file)]),
      ),
    );
    const restored = (text: string): string =>
      text
        .replace(COMMENT, '')
        .replace(/(?<=["</])[^"</\n]+\.dp\.[ch]pp(?=[">])/g, (name) => ownNames.get(name) ?? name);
    const warnings = diagnosticsOf(result, workshop);
    const outputs = new Map<string, EngineOutput>();
    for (const file of files) {
      const name = namesOf(file).find((one) => made.has(one));
      const own = warnings.get(file) ?? [];
      if (!name && languageOf(file) === 'cuda')
        own.push({ line: 1, text: 'It wrote nothing for this file', kind: 'left' });
      outputs.set(file, { text: name && restored(workshop.read(`out/${name}`)!), warnings: own });
    }
    const helpers = [...made].filter((file) => file.startsWith('include/dpct/'));
    return {
      outputs,
      headers: new Map(helpers.map((file) => [file.slice('include/'.length), workshop.read(`out/${file}`)!])),
    };
  },
};
