import type { Expression } from '../syntax/spans';
import { readsInitialValue } from './flow';
import { groupBy } from './lists';
import { type Access, accessesOf, counterOf, type Step, writes } from './model';
import { Polynomial, polynomialOf, type Symbols } from './polynomial';

export interface Interval {
  least: Polynomial;
  most: Polynomial;
}

const DEEPEST_SUBSTITUTION = 8;

/** Works out which elements a subscript can reach while some statements run once. */
export class Subscripts {
  private readonly stores: Map<string, Access[]>;

  constructor(private readonly steps: readonly Step[]) {
    const stores = accessesOf(steps).filter(writes);
    this.stores = groupBy(stores, ({ path }) => path.slice(path.lastIndexOf('.') + 1));
  }

  /** Its least and greatest value, in terms of what stays the same throughout; undefined if that is not known. */
  intervalOf(subscript: Expression, step: Step, fixed?: string): Interval | undefined {
    const loops: Step[] = [];
    for (let inner = step; !this.steps.includes(inner) && inner.parent; inner = inner.parent) {
      if (inner.parent.range) loops.push(inner.parent);
    }
    const symbols = this.symbols(loops.map(counterOf), fixed, 0);
    const value = polynomialOf(subscript, symbols);
    let interval = value && { least: value, most: value };
    for (const loop of loops) interval &&= this.widen(interval, loop, symbols);
    return interval;
  }

  private symbols(counters: readonly string[], fixed: string | undefined, depth: number): Symbols {
    return {
      varies: (name) => name === fixed || this.stores.has(name),
      valueOf: (name) => {
        const stores = this.stores.get(name);
        if (!stores || counters.includes(name)) return Polynomial.symbol(name);
        // A temporary that is set once, such as `cell = i * n + j`, stands for its value.
        const [{ value, whole, mode, step, variable }] = stores;
        const isInteger = !variable || !/float|double|real/.test(variable.type);
        if (stores.length > 1 || !value || !whole || mode !== 'write' || step.kind !== 'plain' || !isInteger)
          return undefined;
        if (depth === DEEPEST_SUBSTITUTION || readsInitialValue(name, this.steps)) return undefined;
        return polynomialOf(value, this.symbols(counters, fixed, depth + 1));
      },
    };
  }

  private widen({ least, most }: Interval, loop: Step, symbols: Symbols): Interval | undefined {
    const { variable, first, bound, inclusive, stride } = loop.range!;
    const low = least.linearIn(variable);
    const high = most === least ? low : most.linearIn(variable);
    if (!low || !high) return undefined;
    if (low.slope.size + high.slope.size === 0) return { least, most };
    if (stride === undefined || changesCounter(loop)) return undefined;
    const from = polynomialOf(first, symbols);
    const to = polynomialOf(bound, symbols)?.plus(Polynomial.ONE, inclusive ? 0 : -Math.sign(stride));
    if (!from || !to || low.slope.sign === 0 || high.slope.sign === 0) return undefined;
    const at = ({ slope, rest }: typeof low, direction: number): Polynomial =>
      rest.plus(slope.times(slope.sign * stride * direction > 0 ? to : from));
    return { least: at(low, -1), most: at(high, 1) };
  }
}

export function changesCounter({ range, children }: Step): boolean {
  return accessesOf(children).some(
    ({ name, whole, mode }) => (mode === 'write' || mode === 'update') && whole && name === range?.variable,
  );
}
