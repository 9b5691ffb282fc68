// __constant__ float weights[8];  weights[i]  ->  pw::constant_value(weights)[i]
// __device__ int total;           total++     ->  total.get()++
import { isQualified } from '../../cuda/ownership';
import { NONE } from '../../syntax/tokens';
import type { Site, TokenRule } from '../file-port';
import { enclosingCall, nameStart } from './calls';
import type { DeviceVariable, VariableKind } from './device-variables';
import { noteBusyWait } from './unsupported';

const RULE = 'sycl.device-global';
/** The position of the variable among the arguments of each function that takes one. */
const SYMBOL_POSITIONS: Readonly<Record<string, number>> = {
  ...{ cudaMemcpyToSymbol: 0, cudaMemcpyToSymbolAsync: 0, cudaMemcpyFromSymbol: 1, cudaMemcpyFromSymbolAsync: 1 },
  ...{ cudaGetSymbolAddress: 1, cudaGetSymbolSize: 1 },
};

function variableAt({ port, region, at }: Site, name: string): DeviceVariable | undefined {
  const { index, variables } = port.context;
  const { tokens } = region;
  if (/^(\.|->|##)$/.test(tokens.at(at - 1)) || tokens.at(at + 1) === '##' || region.macro?.parameters?.includes(name))
    return undefined;
  if (tokens.at(at - 1) !== '::' && region.localsAt(at).resolve(at)) return undefined;
  const visible = index.visibleNames(name, region.file);
  if (visible.some((one) => one.region === region && one.index === at)) return undefined;
  const qualifier = isQualified(region, at) ? tokens.at(at - 2) : undefined;
  const scope = qualifier ? [qualifier] : (region.functionAt(at)?.scope ?? []);
  // The nearest declaration wins: one in the enclosing or named scope, then one in this file.
  const nearby = visible.filter((one) => one.scope.length > 0 && scope.includes(one.scope[one.scope.length - 1]));
  const candidates = nearby.length > 0 || qualifier ? nearby : visible.filter((one) => !one.inClass);
  return variables.byName
    .get(name)
    ?.find((variable) =>
      candidates.some(
        (one) =>
          one.region === variable.region &&
          one.index >= variable.declaration.from &&
          one.index < variable.declaration.to,
      ),
    );
}

function isInSizeof({ region, at }: Site): boolean {
  return (
    /^(sizeof|decltype)$/.test(region.tokens.at(at - 1)) ||
    /^(sizeof|decltype)$/.test(region.tokens.at(enclosingCall(region, at)?.callee ?? NONE))
  );
}

/** Rewrites the variable's place among the arguments of a symbol function. False if it has no such place. */
function translateSymbolArgument({ port, region, at }: Site, name: string, kind: VariableKind): boolean {
  const call = enclosingCall(region, at);
  const callee = region.tokens.at(call?.callee ?? NONE);
  if (!call || SYMBOL_POSITIONS[callee] !== call.position || kind === 'managed') return false;
  const { from, to } = call.argument;
  // Old code casts the variable, takes its address or names it in a string.
  const variable = region.tokens.isString(at)
    ? name
    : region.tokens.text({ from: nameStart(region, at), to: region.tokens.at(at + 1) === '<' ? to : at + 1 });
  const text = callee === 'cudaGetSymbolAddress' ? `[] { return &${variable}.get(); }` : variable;
  if (text !== region.tokens.text(call.argument)) port.replace(region, { from, to }, text, RULE);
  return true;
}

export const translateVariableUse: TokenRule = (site) => {
  const { port, region, at } = site;
  const { tokens } = region;
  const name = tokens.isString(at) ? tokens.at(at).slice(1, -1) : tokens.at(at);
  const variable = variableAt(site, name);
  if (!variable) return;
  const { kind } = variable;
  if (kind === 'table' || translateSymbolArgument(site, name, kind) || tokens.isString(at)) return;
  const span = { from: nameStart(region, at), to: at + 1 };
  const last =
    variable.region.tokens.at(variable.declaration.from - 1) === '>' ? Math.max(at, tokens.closingAngle(at + 1)) : at;
  const onDevice = port.context.device.contains(region, at);
  if (onDevice && variable.region.tokens.find('volatile', variable.declaration.specifiers) !== NONE) noteBusyWait(site);
  if (kind === 'managed') port.replace(region, span, `pw::managed_value(${tokens.text(span)})`, RULE);
  else if (kind === 'local') port.rename(region, at, `${name}()`, 'sycl.local-memory');
  else if (kind === 'constant' && onDevice && last === at && port.context.project.sycl?.dialect !== 'standard') {
    port.topics.add('globals');
    port.replace(region, span, `pw::constant_value(${tokens.text(span)})`, RULE);
  } else if (onDevice || isInSizeof(site)) port.rename(region, last, `${tokens.at(last)}.get()`, RULE);
  else if (kind === 'texture' && tokens.at(at + 1) === '.')
    port.replace(region, { ...span, to: at + 2 }, `pw::settings_of(${tokens.text(span)})->`, RULE);
  else if (kind === 'texture' && tokens.at(span.from - 1) === '&')
    port.remove(region, { from: span.from - 1, to: span.from }, RULE);
};
