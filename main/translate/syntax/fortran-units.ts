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
const PROCEDURE = /^[^'"]*?\b(?:subroutine|function)\s+([a-z]\w*)\s*(?:\(|$|bind\b)/i;
const UNIT_END = /^end\s*(?:$|(?:subroutine|function|program|module|submodule|procedure|block\s*data|type)\b)/i;
const TYPE_DEFINITION = /^type\b(?!\s*\(|\s+is\b)(?:.*::)?\s*(\w+)/i;

/** The index of the `=` or `=>` of an assignment whose target starts at `from`, or -1. Keywords are not reserved. */
export function assignmentOperator({ tokens }: FortranStatement, from = 0): number {
  if (!tokens.isName(from)) return -1;
  let at = from + 1;
  while (tokens.at(at) === '(' || tokens.at(at) === '%') at = tokens.at(at) === '%' ? at + 2 : tokens.skip(at);
  return tokens.at(at) === '=' || tokens.at(at) === '=>' ? at : -1;
}

function openedUnit({ text, word }: FortranStatement, inInterface: boolean): [FortranUnit['kind'], string] | undefined {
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

function specifies(statement: FortranStatement): boolean {
  return SPECIFIES.has(statement.word)
    ? statement.text.includes('::') || assignmentOperator(statement) < 0
    : /^end\s*enum|^\w+\b(\(.*\))?[^=(]*::/i.test(statement.text);
}

class UnitFinder {
  readonly units: FortranUnit[] = [];
  private unit: FortranUnit | undefined = undefined;
  /** How many interface blocks are open in each unit that has had one. */
  private readonly interfaceDepths = new Map<FortranUnit, number>();

  constructor(private readonly source: FortranSource) {}

  read(statement: FortranStatement, index: number): void {
    const { unit } = this;
    const { word, text } = statement;
    if (statement.sentinel || !text) return;
    if (unit && word.startsWith('end') && UNIT_END.test(text)) {
      if (unit.bodyTo < 0) unit.bodyTo = index;
      unit.to = index + 1;
      this.unit = unit.parent;
    } else if (unit && word === 'contains' && text.length === word.length) {
      unit.bodyTo = index;
    } else if (!unit || unit.bodyFrom < 0 || unit.bodyTo >= 0) {
      this.readOutsideBody(statement, index);
    }
  }

  private get depth(): number {
    return (this.unit && this.interfaceDepths.get(this.unit)) ?? 0;
  }

  private readOutsideBody(statement: FortranStatement, index: number): void {
    const { unit, depth } = this;
    const isEnd = statement.word.startsWith('end');
    if (/^(?:abstract\s+|end\s*)?interface\b(?!\s*=)/i.test(statement.text))
      return void this.interfaceDepths.set(
        unit ?? this.open('program', '', index, undefined),
        depth + (isEnd ? -1 : 1),
      );
    const opened = openedUnit(statement, depth > 0);
    const mayRepeat = opened && opened[0] !== 'type' && unit?.header && unit.bodyTo < 0 && depth === 0;
    if (mayRepeat && this.source.conditionals.exclusive(unit.header!.start, statement.start))
      unit.otherHeaders.push(statement);
    else if (opened) {
      if (!unit && opened[0] === 'type') this.open('program', '', index, undefined);
      this.open(opened[0], opened[1], index, statement);
    } else if (unit || !isEnd) {
      const own = unit ?? this.open('program', '', index, undefined);
      if (specifies(statement)) own.specification.push(statement);
      else if (own.bodyTo < 0 && depth === 0 && own.kind !== 'module' && own.kind !== 'type') own.bodyFrom = index;
    }
  }

  private open(kind: FortranUnit['kind'], name: string, from: number, header: FortranUnit['header']): FortranUnit {
    const unit: FortranUnit = {
      kind,
      name: name.toLowerCase(),
      parent: this.unit,
      children: [],
      header,
      otherHeaders: [],
      specification: [],
      isInterface: this.depth !== 0,
      from,
      bodyFrom: -1,
      bodyTo: -1,
      to: this.source.statements.length,
    };
    this.unit?.children.push(unit);
    this.units.push(unit);
    return (this.unit = unit);
  }
}

/** Every unit of a file, parents ahead of their children. */
export function findUnits(source: FortranSource): FortranUnit[] {
  const finder = new UnitFinder(source);
  source.statements.forEach((statement, index) => finder.read(statement, index));
  for (const unit of finder.units) {
    if (unit.bodyTo < 0) unit.bodyTo = unit.to;
    if (unit.bodyFrom < 0) unit.bodyFrom = unit.bodyTo;
  }
  return finder.units;
}

/** The statement after which an OpenMP declaration may stand: the last `use`, `import` or `implicit`, or the header. */
export function lastLeadingStatement({ specification, header }: FortranUnit): FortranStatement | undefined {
  return specification.findLast((statement) => /^(?:use|import|implicit)$/.test(statement.word)) ?? header;
}
