import { posix } from 'node:path';
import { languageOf } from '../translate/languages';
import { copyOf, diagnosticsOf, failure, filesThat, layOut, MENTIONS_OPENACC } from './clang-tools';
import type { Engine, EngineOutput, Warning } from './types';

export const clacc: Engine = {
  id: 'clacc',
  name: 'Clacc',
  target: 'openmp',
  // Its program is called clang, so only the user's config can say which one it is.
  programs: ['clacc'],
  howToGet: 'Build the clacc/main branch of github.com/llvm-doe-org/llvm-project, and name its clang as the program.',
  async translate(input, workshop) {
    const flags = layOut(input, workshop);
    const outputs = new Map<string, EngineOutput>();
    for (const file of filesThat(MENTIONS_OPENACC, input)) {
      if (languageOf(file) === 'fortran') {
        outputs.set(file, { warnings: [{ line: 1, text: 'It does not read Fortran', kind: 'silent' }] });
        continue;
      }
      const result = await workshop.run([
        '-fopenacc-print=omp',
        '-Wno-openacc-omp-ext',
        ...flags,
        copyOf(workshop, file),
      ]);
      const warnings = diagnosticsOf(result, workshop).get(file) ?? [];
      outputs.set(
        file,
        result.code === 0
          ? { text: result.stdout.toString(), warnings }
          : { warnings: [...failure(result, 'silent').warnings, ...warnings] },
      );
    }
    return { outputs };
  },
};

function warningsIn(report: string): Warning[] {
  const warnings: Warning[] = [];
  let line = 1;
  for (const said of report.split('\n')) {
    const [, at, about] = /^\* Lines? (\d+)\S* contains (.*)/.exec(said) ?? [];
    if (at) line = Number(at);
    if (about?.startsWith('an invocation')) warnings.push({ line, text: `This line contains ${about}`, kind: 'left' });
    else if (said.startsWith('that has NOT'))
      warnings.push({ line, text: 'This directive is not translated', kind: 'silent' });
    else if (/^ {2}\d+\. /.test(said)) warnings.push({ line, text: said.replace(/^ *\d+\. /, ''), kind: 'review' });
  }
  return warnings;
}

/** An extension that the script knows, for the same language and form. */
function extensionFor(file: string): string {
  if (languageOf(file) !== 'fortran') return /^\.[ch]$/.test(posix.extname(file)) ? 'c' : 'cpp';
  return /\.(?:f|for|ftn|f77)$/i.test(file) ? 'f' : 'f90';
}

export const intelScript: Engine = {
  id: 'intel-acc-to-omp',
  name: "Intel's OpenACC to OpenMP script",
  target: 'openmp',
  programs: ['intel-application-migration-tool-for-openacc-to-openmp'],
  howToGet: 'Get it from github.com/intel/intel-application-migration-tool-for-openacc-to-openmp.',
  async translate(input, workshop) {
    const outputs = new Map<string, EngineOutput>();
    // One file a run, since it stops at the first that it cannot read.
    for (const [number, file] of filesThat(MENTIONS_OPENACC, input).entries()) {
      const name = `${number}.${extensionFor(file)}`;
      const source = input.texts.get(file)!;
      workshop.write(name, source.endsWith('\n') ? source : `${source}\n`);
      const result = await workshop.run([name]);
      // Its last line records its own path, which would differ from one machine to the next.
      const text = workshop.read(`${name}.translated`)?.replace(/\n(?:\/\/|!) Code was translated using:.*\n$/, '');
      outputs.set(
        file,
        result.code === 0
          ? { text, warnings: warningsIn(workshop.read(`${name}.report`) ?? '') }
          : failure(result, 'silent'),
      );
    }
    return { outputs };
  },
};
