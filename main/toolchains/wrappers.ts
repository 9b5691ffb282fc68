import path from 'node:path';
import { demand } from '../jobs/execute';
import { digest } from '../jobs/files';
import { cachePath } from '../jobs/folders';
import { quote, shell } from '../jobs/shell-text';
import type { Purpose, Recipe, Toolchain } from './family';
import { ahead } from './search-paths';

const SYMBOL_FLAGS: Record<Purpose, string[]> = { profile: ['-g'], debug: ['-g', '-O0'] };

const INSTALL = `folder=$1 && mkdir -p "$folder" && shift || exit
while [ $# -gt 0 ]; do
  printf %s "$2" >"$folder/$1.$$" && chmod +x "$folder/$1.$$" && mv "$folder/$1.$$" "$folder/$1" || exit
  shift 2
done`;

/**
 * The recipe with each compiler behind a script that puts `flags` last. Build files have no common variable for
 * flags, and those that they set themselves would come later and win.
 */
export async function withFlags({ host, env }: Toolchain, recipe: Recipe, flags: string[]): Promise<Recipe> {
  const compilers = Object.values(recipe.compilers);
  const folder = `${host.copies ?? cachePath()}/compilers/${digest([compilers, flags])}`;
  const wrapped = (values: Record<string, string>): Record<string, string> =>
    Object.fromEntries(
      Object.entries(values).map(([name, value]) => [
        name,
        compilers.includes(value) ? `${folder}/${path.posix.basename(value)}` : value,
      ]),
    );
  const scripts = compilers.flatMap((compiler) => [
    path.posix.basename(compiler),
    // Without this, a compiler that calls another of its suite by name would come back here.
    `#!/bin/sh\nPATH=\${PATH#${quote(`${folder}:`)}} exec ${quote(compiler)} "$@" ${quote(...flags)}\n`,
  ]);
  await demand(host, `write to ${folder}`, { argv: shell(INSTALL, folder, ...scripts) });
  return {
    ...recipe,
    compilers: wrapped(recipe.compilers),
    variables: wrapped(recipe.variables),
    env: { ...recipe.env, ...ahead({ ...env, ...recipe.env }, 'PATH', folder) },
  };
}

export async function withSymbols(toolchain: Toolchain, recipe: Recipe, purpose: Purpose): Promise<Recipe> {
  return (
    toolchain.family.withSymbols?.(toolchain, recipe, purpose) ?? withFlags(toolchain, recipe, SYMBOL_FLAGS[purpose])
  );
}
