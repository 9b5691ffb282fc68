import { existsSync } from 'node:fs';
import path from 'node:path';
import { FRAMEWORKS } from '../toolchains/families/python';
import type { Machine } from '../toolchains/machine';
import { languageOf } from '../translate/languages';
import type { BuildJob, Built } from './builder';
import type { Project } from './project';

type Code = Project['code'];

const CHECK = `import sys
failed = False
for name in sys.argv[1:]:
    try:
        compile(open(name, "rb").read(), name, "exec")
    except SyntaxError as error:
        failed = True
        print(f"{name}:{error.lineno or 1}: error: {error.msg}", file=sys.stderr)
sys.exit(failed)`;
const NO_PROGRAM = /(^|\/)(setup|conftest|__init__|test_\w*|\w*_test)\.py$/i;

const scriptsOf = (code: Code): [string, string][] => [...code].filter(([file]) => languageOf(file) === 'python');

/** Every name in an import statement, packages and their members alike. */
function importedNames(code: Code): Set<string> {
  const statements = scriptsOf(code).flatMap(
    ([, text]) => text.match(/^(?:\xef\xbb\xbf)?[ \t]*(?:from[ \t]+\S+[ \t]+)?import[ \t].*/gm) ?? [],
  );
  return new Set(statements.join(' ').match(/\w+/g));
}

/** The modules of the frameworks that the code imports. */
export function frameworksIn(code: Code): string[] {
  const imported = importedNames(code);
  return Object.keys(FRAMEWORKS).filter((module) => imported.has(module));
}

/** A virtual environment that lies in the project, or in the source of a port, comes before all others. */
export function preferOwnEnvironment({ root, folder, manifest, system }: Project, machine: Machine): void {
  if (system !== 'python' || machine.host.copies) return;
  const places = [root, manifest?.root ?? root].flatMap((top) => [path.join(top, folder), top]);
  const found = places
    .flatMap((place) => ['.venv', 'venv', 'env'].map((name) => path.join(place, name)))
    .find((candidate) => existsSync(path.join(candidate, 'pyvenv.cfg')));
  if (found) machine.prefer(found);
}

/** The scripts with a main guard, and those that no other imports. */
function programsIn(code: Code): string[] {
  const scripts = scriptsOf(code).filter(([file]) => !NO_PROGRAM.test(file));
  const imported = importedNames(code);
  const unimported = scripts.filter(([file]) => !imported.has(path.posix.parse(file).name));
  const guarded = scripts.filter(([, text]) => /^if\s+__name__\s*==/m.test(text));
  return [...new Set([...guarded, ...unimported].map(([file]) => file))];
}

/** Python has nothing to build, so its syntax is checked. */
export async function buildWithPython({ project, root, ask, finished }: BuildJob, interpreter: string): Promise<Built> {
  const files = scriptsOf(project.code).map(([file]) => file);
  const result = await ask([interpreter, '-I', '-c', CHECK, ...files], root);
  finished.push(result);
  const testFolder = path.posix.join(root, project.folder);
  return { ok: result.code === 0, programs: programsIn(project.code), plan: async () => '', testFolder };
}

/** What goes before a script on its command line. PyTorch's own launcher starts the interpreter itself. */
export function interpreterFor(program: string, launcher: string[], interpreter: string): string[] {
  return languageOf(program) === 'python' && !/(^|\/)torchrun$/.test(launcher[0] ?? '') ? [interpreter] : [];
}
