import { addTo } from '../../lists';

/** What a declaration says of a name, in C, C++ or Fortran. */
export interface Variable {
  /** As the language compares it: lower case in Fortran. */
  name: string;
  /** `pointer` is C's; a Fortran pointer has the shape of its target. `unknown` is a type that is out of sight. */
  shape: 'scalar' | 'array' | 'pointer' | 'aggregate' | 'procedure' | 'unknown';
  /** The name of its type, or of its elements' type. */
  type: string;
  /** The first template argument of a C++ type. */
  element?: string;
  /** The text of each declared dimension. */
  bounds: readonly string[];
  /** How many levels of C pointer lie below the declared dimensions. */
  indirections: number;
  /** Where it is declared; -1 in another file. */
  offset: number;
  /** `local` ends with its procedure. `argument` is the caller's storage. `member` is reached through `this`. */
  storage: 'local' | 'argument' | 'static' | 'member';
  /** Has a value before any statement sets it. */
  initialised?: boolean;
  constant?: boolean;
  /** A constant's value, if it is written as a number. */
  literal?: string;
  /** A C `restrict` pointer. */
  restricted?: boolean;
  /** Another name for something else: a C++ reference, a Fortran pointer, an associate name, an equivalence. */
  refers?: boolean;
  /** May be the target of a Fortran pointer. */
  target?: boolean;
  /** Its Fortran common block, such as `/grid/` or `//`. Other units reach it by other names. */
  common?: string;
  allocatable?: boolean;
  optional?: boolean;
  intent?: 'in' | 'out' | 'inout';
}

const NO_BOUNDS: readonly string[] = [];

/** A scalar of no type. It has every field, so that all variables have one layout. */
export function newVariable(name: string, offset: number, storage: Variable['storage']): Variable {
  return {
    name,
    shape: 'scalar',
    type: '',
    element: undefined,
    bounds: NO_BOUNDS,
    indirections: 0,
    offset,
    storage,
    initialised: false,
    constant: false,
    literal: undefined,
    restricted: false,
    refers: false,
    target: false,
    common: undefined,
    allocatable: false,
    optional: false,
    intent: undefined,
  };
}

/** Whether it is a Fortran array whose last bound is `*`, so that nothing knows its size. */
export function isAssumedSize(variable: Variable | undefined): boolean {
  return !!variable && variable.bounds.length > 0 && variable.bounds[variable.bounds.length - 1].endsWith('*');
}

/** Declarations that hold for a range of the text; the innermost wins. */
export class ScopedNames {
  private readonly byName = new Map<string, { variable: Variable; from: number; to: number }[]>();

  /** Returns the entry, whose end may be set later. */
  add(variable: Variable, from: number, to: number): { to: number } {
    const entry = { variable, from, to };
    addTo(this.byName, variable.name, entry);
    return entry;
  }

  find(name: string, offset: number): Variable | undefined {
    const entries = this.byName.get(name);
    if (!entries) return undefined;
    for (let at = entries.length - 1; at >= 0; at--)
      if (entries[at].from <= offset && offset < entries[at].to) return entries[at].variable;
    return undefined;
  }
}
