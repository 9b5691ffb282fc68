import type { FortranStatement } from './fortran-statements';
import { TYPE_WORDS } from './fortran-units';
import { splitAt, textOf, wordSet } from './spans';
import { NONE, type Tokens } from './tokens';
import type { Variable } from './variables';

const ATTRIBUTE_STATEMENTS = wordSet(
  'dimension allocatable pointer target save external intent optional value common parameter equivalence data',
);

function boundsAt(tokens: Tokens, open: number): string[] {
  return splitAt(',', tokens, tokens.inside(open)).map(textOf);
}

/** What one statement says of one name. */
export interface Entity {
  name: string;
  says: Partial<Variable>;
  /** Of a derived type, or a string. */
  isAggregate: boolean;
  /** The number that it is set to. */
  number: string | undefined;
}

function applyAttribute(variable: Partial<Variable>, tokens: Tokens, at: number): void {
  const word = tokens.at(at);
  if (word === 'dimension' && tokens.at(at + 1) === '(') variable.bounds = boundsAt(tokens, at + 1);
  else if (word === 'allocatable') variable.allocatable = true;
  else if (word === 'optional') variable.optional = true;
  else if (word === 'target') variable.target = true;
  else if (word === 'pointer' || word === 'equivalence') variable.refers = true;
  else if (word === 'parameter' || word === 'enumerator') variable.constant = true;
  else if (word === 'external' || word === 'procedure') variable.shape = 'procedure';
  else if (word === 'save' || word === 'data' || word === 'common') variable.storage = 'static';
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

/** The names that one specification statement declares, or says more of. */
export function entitiesOf(tokens: Tokens): Entity[] {
  const entities: Entity[] = [];
  const word = tokens.at(0);
  const isTyped = TYPE_WORDS.has(word) || word === 'procedure' || word === 'enumerator';
  if (!isTyped && !ATTRIBUTE_STATEMENTS.has(word)) return entities;

  const isDerived = word === 'type' || word === 'class';
  const add = (at: number, number?: string): Partial<Variable> => {
    const says = {};
    applyAttribute(says, tokens, 0);
    entities.push({ name: tokens.at(at), says, isAggregate: isDerived || word === 'character', number });
    return says;
  };
  if (word === 'parameter' || word === 'equivalence') {
    for (let open = 1; open < tokens.length; open = tokens.skip(open) + 1) {
      for (const { from } of splitAt(',', tokens, tokens.inside(open))) if (tokens.isName(from)) add(from);
    }
    return entities;
  }
  const colons = tokens.find('::', { from: 0, to: tokens.length });
  const attributesFrom = isTyped || word === 'intent' ? typeEnd(tokens) : 1;
  const attributes = colons === NONE ? [] : splitAt(',', tokens, { from: attributesFrom + 1, to: colons });
  let between = false;
  let expectsName = true;
  let block = '//';
  for (let at = colons === NONE ? attributesFrom : colons + 1; at < tokens.length; at = tokens.skip(at)) {
    const current = tokens.at(at);
    if (current === '/' && colons === NONE) between = !between;
    if (current === '//' || (current === '/' && between))
      block = tokens.isName(at + 1) && between ? `/${tokens.at(at + 1)}/` : '//';
    if (current === ',' || (current[0] === '/' && !isTyped)) expectsName = true;
    if (between || !expectsName || !tokens.isName(at)) continue;
    expectsName = false;
    const says = add(at, tokens.isNumber(at + 2) && /^,?$/.test(tokens.at(at + 3)) ? tokens.at(at + 2) : undefined);
    if (isTyped) says.type = isDerived ? tokens.at(2) : word === 'double' ? word + tokens.at(1) : word;
    if (word === 'common') says.common = block;
    for (const attribute of attributes) applyAttribute(says, tokens, attribute.from);
    if (tokens.at(at + 1) === '(' && word !== 'data') says.bounds = boundsAt(tokens, at + 1);
    if (tokens.at(tokens.at(at + 1) === '(' ? tokens.skip(at + 1) : at + 1)[0] === '=') says.storage = 'static';
  }
  return entities;
}

/** Adds what a statement says to `variables`. `create` makes the entry for a new name. */
export function declare(
  entities: readonly Entity[],
  variables: Map<string, Variable>,
  create: (name: string) => Variable,
): void {
  entities.forEach(({ name, says, isAggregate, number }) => {
    let variable = variables.get(name);
    if (!variable) variables.set(name, (variable = create(name)));
    if (isAggregate && variable.shape === 'scalar') variable.shape = 'aggregate';
    Object.assign(variable, says);
    if (variable.constant && number) variable.literal = number;
    if (variable.bounds.length > 0) variable.shape = 'array';
  });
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
