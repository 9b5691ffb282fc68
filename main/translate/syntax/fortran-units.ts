import { Conditionals } from './conditionals';
import type { FortranSource, FortranStatement } from './fortran-statements';
import { wordSet } from './spans';

/** A program unit, a contained or interface procedure, or a type definition. Positions index the file's statements. */
export interface FortranUnit {
  kind: 'module' | 'program' | 'procedure' | 'type';
  name: string;
  parent: FortranUnit | undefined;
  children: FortranUnit[];
  /** Absent for a main program with no `program` statement, and for an include file. */
  header: FortranStatement | undefined;
  /** The same header as other `#if` branches write it. */
  otherHeaders: FortranStatement[];
  specification: FortranStatement[];
  isInterface: boolean;
  from: number;
  /** The first executable statement, or `bodyTo` if there is none. */
  bodyFrom: number;
  /** The `contains` or `end` statement. */
  bodyTo: number;
  to: number;
}

export const TYPE_WORDS = wordSet(
  'integer real double doubleprecision doublecomplex complex logical character type class byte',
);
const PREFIXES = new Set([
  ...TYPE_WORDS,
  ...wordSet('pure impure elemental recursive module attributes subroutine function'),
]);
const SPECIFIES = new Set([
  ...TYPE_WORDS,
  ...wordSet(`use implicit import include parameter dimension allocatable pointer target save common data external
    intrinsic intent optional value volatile public private protected equivalence namelist procedure contiguous
    sequence enum enumerator format attributes bind asynchronous generic final entry`),
]);
const FIRST_WORD = /^[a-z_]\w*/i;
const PROCEDURE = /^[^'"]*?\b(?:subroutine|function)\s+([a-z]\w*)\s*(?:\(|$|bind\b)/i;
const UNIT_END = /^end\s*(?:$|(?:subroutine|function|program|module|submodule|procedure|block\s*data|type)\b)/i;
const TYPE_DEFINITION = /^type\b(?!\s*\(|\s+is\b)(?:.*::)?\s*(\w+)/i;

export function firstWord({ text }: FortranStatement): string {
  return FIRST_WORD.exec(text)?.[0].toLowerCase() ?? '';
}

/** The index of the `=` or `=>` of an assignment whose target starts at `from`, or -1. Keywords are not reserved. */
export function assignmentOperator({ tokens }: FortranStatement, from = 0): number {
  if (!tokens.isName(from)) return -1;
  let at = from + 1;
  while (tokens.at(at) === '(' || tokens.at(at) === '%') at = tokens.at(at) === '%' ? at + 2 : tokens.skip(at);
  return tokens.at(at) === '=' || tokens.at(at) === '=>' ? at : -1;
}

function openedUnit(
  { text }: FortranStatement,
  word: string,
  inInterface: boolean,
): [FortranUnit['kind'], string] | undefined {
  const procedure = PREFIXES.has(word) && !text.includes('::') && PROCEDURE.exec(text);
  if (procedure) return ['procedure', procedure[1]];
  if (word === 'type') {
    const name = TYPE_DEFINITION.exec(text)?.[1];
    return name ? ['type', name] : undefined;
  }
  if (word === 'module' && /^module\s+procedure\b/i.test(text)) {
    return inInterface ? undefined : ['procedure', /\w*$/.exec(text)![0]];
  }
  if (
    word !== 'program' &&
    word !== 'module' &&
    word !== 'submodule' &&
    !(word[0] === 'b' && /^block\s*data/i.test(text))
  )
    return undefined;
  return text.includes('=') ? undefined : [word === 'program' ? 'program' : 'module', /\w*$/.exec(text)![0]];
}

/** Every unit of a file, parents ahead of their children. */
export function findUnits({ statements, preprocessor }: FortranSource): FortranUnit[] {
  const units: FortranUnit[] = [];
  const interfaceDepths = new Map<FortranUnit, number>();
  const conditionals = new Conditionals(preprocessor);
  let unit: FortranUnit | undefined;

  const open = (kind: FortranUnit['kind'], name: string, from: number, header?: FortranStatement): FortranUnit => {
    const isInterface = !!unit && !!interfaceDepths.get(unit);
    const [parent, to] = [unit, statements.length];
    const opened: FortranUnit = {
      kind,
      name: name.toLowerCase(),
      parent,
      children: [],
      header,
      otherHeaders: [],
      specification: [],
      isInterface,
      from,
      bodyFrom: -1,
      bodyTo: -1,
      to,
    };
    parent?.children.push(opened);
    units.push(opened);
    return opened;
  };

  for (let index = 0; index < statements.length; index++) {
    const statement = statements[index];
    if (statement.sentinel || !statement.text) continue;
    const word = firstWord(statement);
    const depth = (unit && interfaceDepths.get(unit)) ?? 0;
    if (unit && word.startsWith('end') && UNIT_END.test(statement.text)) {
      if (unit.bodyTo < 0) unit.bodyTo = index;
      unit.to = index + 1;
      unit = unit.parent;
    } else if (unit && word === 'contains' && statement.text.length === word.length) {
      unit.bodyTo = index;
    } else if (unit && unit.bodyFrom >= 0 && unit.bodyTo < 0) {
      continue;
    } else if (unit && /^(?:abstract\s+|end\s*)?interface\b(?!\s*=)/i.test(statement.text)) {
      interfaceDepths.set(unit, depth + (word.startsWith('end') ? -1 : 1));
    } else {
      const opened = openedUnit(statement, word, depth > 0);
      const isRepeated = opened && opened[0] !== 'type' && unit?.header && unit.bodyTo < 0 && depth === 0;
      if (isRepeated && conditionals.exclusive(unit!.header!.start, statement.start))
        unit!.otherHeaders.push(statement);
      else if (opened) unit = open(opened[0], opened[1], index, statement);
      else if (unit || !word.startsWith('end')) {
        unit ??= open('program', '', index);
        const specifies = SPECIFIES.has(word)
          ? statement.text.includes('::') || assignmentOperator(statement) < 0
          : /^end\s*enum|^\w+(\(.*\))?[^=(]*::/i.test(statement.text);
        if (specifies) unit.specification.push(statement);
        else if (unit.bodyTo < 0 && depth === 0 && unit.kind !== 'module' && unit.kind !== 'type')
          unit.bodyFrom = index;
      }
    }
  }
  for (const each of units) {
    if (each.bodyTo < 0) each.bodyTo = each.to;
    if (each.bodyFrom < 0) each.bodyFrom = each.bodyTo;
  }
  return units;
}

/** The statement after which an OpenMP declaration may stand: the last `use`, `import` or `implicit`, or the header. */
export function lastLeadingStatement({ specification, header }: FortranUnit): FortranStatement | undefined {
  return specification.findLast((statement) => /^(?:use|import|implicit)$/.test(firstWord(statement))) ?? header;
}
