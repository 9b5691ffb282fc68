import { EditList } from '../edits';
import { NoteList } from '../notes';
import { dottedAt, lexPython, nextStop, statementsOf } from '../syntax/python';
import type { PythonCode, PythonToken, Statement } from '../syntax/python';
import { XPU_NOTES, type XPU_RULES } from './tables';

export interface Import {
  statement: Statement;
  /** The full dotted name of what is imported. */
  name: string;
  /** The name that it binds, and what that stands for. */
  local: string;
  meaning: string;
}

function importsOf(tokens: PythonToken[], statement: Statement): Import[] {
  const { from, to } = statement;
  if (!/^(?:import|from)$/.test(tokens[from].text)) return [];
  const keyword = nextStop(tokens, from, ['import']);
  const module = tokens
    .slice(from + 1, keyword)
    .map(({ text }) => text)
    .join('');
  const found: Import[] = [];
  for (let at = keyword + 1; at < to; at++) {
    if (tokens[at].kind !== 'name') continue;
    const { words, last } = dottedAt(tokens, at);
    const alias = tokens[last + 1].text === 'as' ? tokens[last + 2].text : undefined;
    const name = [module || [], words].flat().join('.');
    found.push({ statement, name, local: alias ?? words[0], meaning: alias || module ? name : words[0] });
    at = alias ? last + 2 : last;
  }
  return found;
}

/** One Python file, and what its port has gathered so far. */
export class Script {
  readonly codes: PythonCode[];
  readonly tokens: PythonToken[];
  readonly statements: Statement[];
  readonly imports: Import[];
  readonly edits = new EditList();
  readonly notes: NoteList<keyof typeof XPU_NOTES>;
  /** The helpers, and the members of torch.xpu with a stand-in, that the edits use. */
  readonly needs = new Set<string>();
  private readonly meanings: Map<string, string>;
  private readonly names: Set<string>;

  constructor(
    readonly path: string,
    readonly text: string,
  ) {
    this.codes = lexPython(text);
    this.tokens = this.codes[0].tokens;
    this.statements = statementsOf(text, this.tokens);
    this.imports = this.statements.flatMap((statement) => importsOf(this.tokens, statement));
    this.meanings = new Map(this.imports.map(({ local, meaning }) => [local, meaning]));
    this.names = new Set(this.tokens.map((token) => token.text));
    this.notes = new NoteList(XPU_NOTES, path, text);
  }

  importOf(module: string): Import | undefined {
    return this.imports.find(({ name }) => `${name}.`.startsWith(`${module}.`));
  }

  noteImport(code: keyof typeof XPU_NOTES, module: string): void {
    this.notes.add(code, this.tokens[this.importOf(module)!.statement.from].start);
  }

  /** A dotted name as it would be with no alias. */
  fullName([first, ...rest]: string[]): string {
    return [this.meanings.get(first) ?? first, ...rest].join('.');
  }

  /** What a helper is called here, which is no name of the script's own. */
  nameFor(helper: string): string {
    while (this.names.has(helper)) helper += '_';
    return helper;
  }

  use(helper: string): string {
    this.needs.add(helper);
    return this.nameFor(helper);
  }

  /** Strings in `text` are in double quotes, which change where an f-string's field needs that. */
  write({ quote }: PythonCode, start: number, end: number, text: string, rule: keyof typeof XPU_RULES): void {
    if (/\btorch\./.test(text)) this.needs.add('torch');
    this.edits.replace(start, end, quote === '"' ? text.replaceAll('"', "'") : text, rule);
  }
}

/** Calls `visit` for each dotted name that is no attribute of something else. */
export function forEachName(
  { tokens }: PythonCode,
  visit: (first: number, last: number, words: string[]) => void,
): void {
  for (let at = 0; at < tokens.length; at++) {
    if (tokens[at].kind !== 'name' || tokens[at - 1]?.text === '.') continue;
    const { words, last } = dottedAt(tokens, at);
    visit(at, last, words);
    at = last;
  }
}
