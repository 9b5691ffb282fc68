import { languageOf } from '../languages';
import type { BuildChanges } from './changes';
import { UNOPTIMISED } from './flags';
import { MAKE_COMPILER_VARIABLES, type Preamble } from './make-preamble';
import { compilerNamed, languageOfCompiler, type Command, type MakeFile, type MakeUnit } from './make-unit';
import type { CompiledLanguage } from './types';
import type { Word } from './words';

const COMPILER_VARIABLE = /(?:^|_)(?:\w*CC|CXX|FC|F77|F90|LD|LINK|LINKER)$/;
const NO_LINK = /^--?(?:c|E|S|MM?|dc|dw|compile|device-c)$/;
const RULE = 'build-compiler';

/** Puts the target's compilers in the place of a Makefile's own. */
export class CompilerSwap {
  constructor(
    private readonly unit: MakeUnit,
    private readonly changes: BuildChanges,
    private readonly preamble: Preamble,
  ) {}

  /** The language of the target's compiler that takes over from this one. */
  successorOf(compiler: string | undefined): CompiledLanguage | undefined {
    if (!compiler) return undefined;
    const { compilers } = this.changes.target;
    const language = languageOfCompiler(compiler)!;
    if (compiler.startsWith('mpi')) return compilers[language] && language;
    return (Object.keys(compilers) as CompiledLanguage[]).find((one) => compilers[one]!.replaces.test(compiler));
  }

  /** Whether the command calls the target's compiler once it is ported. */
  takesOver(command: Command): boolean {
    return command.compilers.some((one) => this.successorOf(one)) || this.needsCxxDriver(command);
  }

  apply(sourceLanguages: ReadonlySet<string | undefined>): void {
    const { files, commands, variables } = this.unit;
    const hostCompiler = /(?:ccbin|compiler-bindir)[ =](\S*mpi\S*)/.exec(
      commands.flatMap((one) => one.expanded.flat()).join(' '),
    );
    this.preamble.hostWrapper = hostCompiler?.[1];

    const called = variables.reachedFrom(
      commands.filter((one) => this.takesOver(one)).map(({ words }) => words[0].text),
      beforeFlags,
    );
    for (const file of files) this.portStatements(file, (name) => called.has(name) || COMPILER_VARIABLE.test(name));
    for (const command of commands) if (command.compilers.length > 0) this.portCommand(command);
    for (const command of commands) this.quoteHandedOn(command);
    this.portBuiltInRules(called, sourceLanguages);
  }

  private swap(file: MakeFile, word: Word): boolean {
    const compiler = compilerNamed(word.text);
    const language = this.successorOf(compiler);
    if (!language) return false;
    const changes = this.changes.of(file.path);
    if (compiler!.startsWith('mpi')) changes.insert(word.end, ` ${this.preamble.wrapperFlags(language)}`, RULE);
    else changes.replace(word, this.preamble.command(language), RULE);
    return true;
  }

  private portStatements(file: MakeFile, holdsCompiler: (variable: string) => boolean): void {
    for (const statement of file.statements) {
      if (statement.kind === 'assignment' && holdsCompiler(statement.name)) {
        const { name, operator, value } = statement;
        const swapped = beforeFlags(value).some((word) => this.swap(file, word));
        // Make defines these itself, so `?=` would never set them.
        if (swapped && operator.text === '?=' && Object.values(MAKE_COMPILER_VARIABLES).includes(name)) {
          this.changes.of(file.path).replace(operator, '=', RULE);
        }
      } else if (statement.kind === 'directive') {
        // A test of which compiler is in use must go on choosing the same branch.
        const test = /^(\s*(?:else\s+)?ifn?eq\s*\(\$[({](\w+)[)}],\s*)([\w+.-]+)\)/.exec(
          file.text.slice(statement.start, statement.end),
        );
        if (!test || !holdsCompiler(test[2])) continue;
        const [, before, variable, text] = test;
        const start = statement.start + before.length;
        if (this.unit.variables.valueOf(variable).includes(text))
          this.swap(file, { text, start, end: start + text.length });
      }
    }
  }

  /** In `make CC=$(CC)`, the compiler was one word and is now several. */
  private quoteHandedOn({ file, words, expanded }: Command): void {
    words.forEach(({ text, start, end }, index) => {
      const name = /^\w+=(?!["'])/.exec(text)?.[0];
      if (!name || !expanded[index].some((one) => this.successorOf(compilerNamed(one.slice(name.length))))) return;
      const changes = this.changes.of(file.path);
      changes.insert(start + name.length, '"', RULE);
      this.swap(file, { text: text.slice(name.length), start: start + name.length, end });
      changes.insert(end, '"', RULE);
    });
  }

  /** A C compiler that is given C++, or links objects, must make way for the compiler that knows the device code. */
  private needsCxxDriver({ compilers, expanded }: Command): boolean {
    if (this.changes.target.compilers.c || !compilers.some((one) => languageOfCompiler(one) === 'c')) return false;
    if (compilers.some((one) => this.successorOf(one))) return false;
    const inputs = inputsOf(expanded);
    return (
      inputs.some((one) => languageOf(one) === 'c++') || (links(expanded) && inputs.some((one) => /\.[oa]$/.test(one)))
    );
  }

  private portCommand(command: Command): void {
    const { file, words, compilers, expanded } = command;
    const { target } = this.changes;
    const changes = this.changes.of(file.path);
    const [head] = words;
    const { end } = words.at(-1)!;
    if (!this.takesOver(command)) {
      const isFortran = compilers.some((one) => languageOfCompiler(one) === 'fortran');
      if (isFortran && links(expanded)) changes.notes.add('build-foreign-link', head.start);
      return;
    }

    const all = expanded.flat();
    const output = words[words.findIndex(({ text }) => text === '-o') + 1] ?? head;
    if (compilers.includes('nvcc') && output !== head && all.some((one) => /^--?(?:dlink|device-link)$/.test(one))) {
      // The final link joins the device code, so this step only has to leave an object behind.
      const empty = `${this.preamble.command('c++')} -x c++ -c /dev/null -o ${output.text}`;
      return changes.replace({ start: head.start, end }, empty, RULE);
    }
    if (compilers.includes('nvcc') && output !== head && all.some((one) => /^--?lib$/.test(one))) {
      const objects = words.filter(
        (word, index) => word !== output && expanded[index].some((one) => one.endsWith('.o')),
      );
      const archive = ['$(AR) rcs', output.text, ...objects.map(({ text }) => text)].join(' ');
      if (objects.length > 0) return changes.replace({ start: head.start, end }, archive, RULE);
    }

    const forCxx = this.needsCxxDriver(command);
    const inputs = inputsOf(expanded).map(languageOf);
    const keepsC =
      (forCxx || compilers.includes('nvcc')) && !target.compilers.c && !readsAsCxx(all) && inputs.includes('c');
    const onlyC = keepsC && !links(expanded) && !inputs.includes('cuda') && !inputs.includes('c++');
    if (keepsC) changes.insert(head.start, onlyC ? this.preamble.asC(all) : this.preamble.withC(), 'build-c-stays-c');
    if (!forCxx) this.swap(file, head);
    else if (!compilers.includes('mpicc')) changes.replace(head, this.preamble.command('c++'), RULE);
    else changes.replace(head, `mpicxx ${this.preamble.wrapperFlags('c++')}`, RULE);
    if (target.whenUnoptimised && !onlyC && all.some((one) => UNOPTIMISED.test(one))) {
      changes.insert(end, ` ${target.whenUnoptimised}`, 'build-flag');
    }
    const implied = target.compilers.c?.impliedLibraries;
    const isImplied = implied && compilers.some((one) => languageOfCompiler(one) === 'c' && implied.by.test(one));
    if (isImplied && links(expanded) && !all.includes(implied.flags))
      changes.insert(end, ` ${implied.flags}`, 'build-flag');
    if (keepsC) changes.insert(end, onlyC ? ')' : '))', 'build-c-stays-c');
  }

  /** Make's own variables and rules name the system's compilers. */
  private portBuiltInRules(called: ReadonlySet<string>, sourceLanguages: ReadonlySet<string | undefined>): void {
    const { variables, commands, rules } = this.unit;
    const { compilers } = this.changes.target;
    if (commands.length === 0 && rules.length === 0) return;
    for (const language of Object.keys(compilers) as CompiledLanguage[]) {
      const name = MAKE_COMPILER_VARIABLES[language];
      // Make's own compiler would pass over OpenMP, where it would stop at another model's code.
      const isSet = compilers.c ? isAlwaysSet(name, this.unit) : variables.assignmentsOf(name).length > 0;
      if (!isSet && (called.has(name) || sourceLanguages.has(language))) {
        this.preamble.define(`${name} = ${this.preamble.command(language)}`);
      }
    }
    if (compilers.c) return;

    const ccIsNvcc = variables.valueOf('CC').some((one) => compilerNamed(one) === 'nvcc');
    const hasRuleForC = commands.some(({ expanded }) => inputsOf(expanded).some((one) => /%\.c$/.test(one)));
    const builtIn = variables.expand('$(CC) $(CFLAGS) $(CPPFLAGS)');
    if (ccIsNvcc && sourceLanguages.has('c') && !hasRuleForC && !readsAsCxx(builtIn)) {
      this.preamble.define(`COMPILE.c = ${this.preamble.asC(builtIn)}$(CC) $(CFLAGS) $(CPPFLAGS)) -c`);
    }
    const hasLink = commands.some(({ compilers, expanded }) => compilers.length > 0 && links(expanded));
    const withRecipe = new Set(commands.map(({ rule }) => rule));
    const objectsOnly = rules.some(
      (rule) =>
        !withRecipe.has(rule) &&
        rule.prerequisites.some(({ text }) => text.endsWith('.o')) &&
        !rule.targets.some(({ text }) => text.includes('.')),
    );
    if (!ccIsNvcc && (objectsOnly || (!hasLink && commands.some((one) => this.takesOver(one))))) {
      this.preamble.define(`LINK.o = ${this.preamble.command('c++')} $(LDFLAGS)`);
    }
  }
}

/** Whether a variable has an assignment outside every conditional, or one that waits for Make's own value. */
function isAlwaysSet(name: string, { files }: MakeUnit): boolean {
  const mention = new RegExp(String.raw`\b${name}\b`);
  return files.some(({ statements, text }) => {
    let [depth, isTested] = [0, false];
    return statements.some((one) => {
      const word = one.kind === 'directive' ? (one.words[0]?.text ?? '') : '';
      if (word && mention.test(text.slice(one.start, one.end))) isTested = true;
      depth += Number(word.startsWith('if')) - Number(word === 'endif');
      return (depth === 0 || isTested) && one.kind === 'assignment' && one.name === name;
    });
  });
}

function beforeFlags(words: Word[]): Word[] {
  const flagsFrom = words.findIndex(({ text }) => text.startsWith('-'));
  return flagsFrom < 0 ? words : words.slice(0, flagsFrom);
}

function links(expanded: string[][]): boolean {
  return !expanded.flat().some((word) => NO_LINK.test(word));
}

function inputsOf(expanded: string[][]): string[] {
  return expanded
    .filter((_, index) => expanded[index - 1]?.at(-1) !== '-o')
    .flat()
    .filter((word) => !word.startsWith('-'));
}

function readsAsCxx(words: string[]): boolean {
  return /(?:^| )--?x[ =](?:cu|c\+\+)(?: |$)/.test(words.join(' '));
}
