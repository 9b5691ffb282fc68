import type { FortranStatement } from './fortran-statements';
import { TYPE_WORDS } from './fortran-units';
import { splitAt, textOf, wordSet } from './spans';
import { NONE, type Tokens } from './tokens';
import type { Variable } from './variables';

const ATTRIBUTE_STATEMENTS = wordSet(
  'dimension allocatable pointer target save external intent value common parameter equivalence data',
);

function boundsAt(tokens: Tokens, open: number): string[] {
  return splitAt(',', tokens, tokens.inside(open)).map(textOf);
}

function applyAttribute(variable: Variable, tokens: Tokens, at: number): void {
  const word = tokens.words[at];
  if (word === 'dimension' && tokens.at(at + 1) === '(') variable.bounds = boundsAt(tokens, at + 1);
  else if (word === 'allocatable') variable.allocatable = true;
  else if (word === 'target') variable.target = true;
  else if (word === 'pointer' || word === 'equivalence') variable.refers = true;
  else if (word === 'parameter' || word === 'enumerator') variable.constant = true;
  else if (word === 'external' || word === 'procedure') variable.shape = 'procedure';
  else if (word === 'common') Object.assign(variable, { storage: 'static', common: true });
  else if (word === 'save' || word === 'data') variable.storage = 'static';
  else if (word === 'value') Object.assign(variable, { intent: 'in', storage: 'local', initialised: true });
  else if (word === 'intent')
    variable.intent = tokens.at(at + 3) === 'out' ? 'inout' : (tokens.at(at + 2) as Variable['intent']);
}

/** Where the type of a declaration ends: `real*8`, `double precision`, `character(len=4)`. */
function typeEnd(tokens: Tokens): number {
  let at = tokens.at(0) === 'double' ? 2 : 1;
  if (tokens.at(at) === '*') at = tokens.skip(at + 1);
  else if (tokens.at(at) === '(') at = tokens.skip(at);
  return at;
}

/** Adds what one specification statement says to `variables`. `create` makes the entry for a new name. */
export function readDeclaration(
  statement: FortranStatement,
  variables: Map<string, Variable>,
  create: (name: string) => Variable,
): void {
  const { tokens } = statement;
  const word = tokens.at(0);
  const whole = { from: 0, to: tokens.length };
  const colons = tokens.find('::', whole);
  const isTyped = TYPE_WORDS.has(word) || word === 'procedure' || word === 'enumerator';
  if (!isTyped && !ATTRIBUTE_STATEMENTS.has(word)) return;

  const declare = (at: number): Variable => {
    const name = tokens.words[at];
    if (!variables.has(name)) variables.set(name, create(name));
    const variable = variables.get(name)!;
    applyAttribute(variable, tokens, 0);
    return variable;
  };
  if (word === 'parameter' || word === 'equivalence') {
    for (let open = 1; open < tokens.length; open = tokens.skip(open) + 1) {
      for (const { from } of splitAt(',', tokens, tokens.inside(open))) if (tokens.isName(from)) declare(from);
    }
    return;
  }
  const attributesFrom = isTyped || word === 'intent' ? typeEnd(tokens) : 1;
  const attributes = colons === NONE ? [] : splitAt(',', tokens, { from: attributesFrom + 1, to: colons });
  let between = false;
  let expectsName = true;
  for (let at = colons === NONE ? attributesFrom : colons + 1; at < tokens.length; at = tokens.skip(at)) {
    const current = tokens.words[at];
    if (current === '/' && colons === NONE) between = !between;
    if (current === ',' || (current[0] === '/' && !isTyped)) expectsName = true;
    if (between || !expectsName || !tokens.isName(at)) continue;
    expectsName = false;
    const variable = declare(at);
    if (isTyped) variable.type = word === 'type' || word === 'class' ? tokens.at(2) : word;
    if ((word === 'type' || word === 'class' || word === 'character') && variable.shape === 'scalar')
      variable.shape = 'aggregate';
    for (const attribute of attributes) applyAttribute(variable, tokens, attribute.from);
    if (tokens.at(at + 1) === '(' && word !== 'data') variable.bounds = boundsAt(tokens, at + 1);
    if (variable.constant && tokens.isNumber(at + 2) && /^,?$/.test(tokens.at(at + 3)))
      variable.literal = tokens.at(at + 2);
    if (variable.bounds.length > 0) variable.shape = 'array';
    if (tokens.at(tokens.at(at + 1) === '(' ? tokens.skip(at + 1) : at + 1)[0] === '=') variable.storage = 'static';
  }
}

export interface UseStatement {
  module: string;
  /** Whether `names` is all that it makes visible. */
  only: boolean;
  /** The module's name for each local name that is listed. */
  names: Map<string, string>;
}

export function readUse({ tokens }: FortranStatement): UseStatement | undefined {
  if (tokens.at(0) !== 'use') return undefined;
  const at = Math.max(0, tokens.find('::', { from: 0, to: tokens.length })) + 1;
  const only = tokens.at(at + 2) === 'only' && tokens.at(at + 3) === ':';
  const names = new Map<string, string>();
  for (const { from, to } of splitAt(',', tokens, { from: at + (only ? 4 : 2), to: tokens.length })) {
    names.set(tokens.at(from), tokens.at(to - 1));
  }
  return { module: tokens.at(at), only, names };
}

/** The file that an `include` line names. */
export function includedFile({ text }: FortranStatement): string | undefined {
  return /^include\s*['"](.*)['"]/i.exec(text)?.[1];
}
