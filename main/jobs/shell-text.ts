import type { Command, Environment } from './host';

/** Words as a POSIX shell must see them, quoted only where they need it. */
export function quote(...words: string[]): string {
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(' ');
}

/** Runs a script of ours; users' text goes in `args`, where the shell does not interpret it. */
export function shell(script: string, ...args: string[]): string[] {
  return ['/bin/sh', '-c', script, 'portwright', ...args];
}

/** Sets variables for a command. The inner shell keeps `env` from reading a program named `a=b` as one more. */
export function withVariables(variables: Record<string, string>, argv: string[], ...options: string[]): string[] {
  const assignments = Object.entries(variables).map(([name, value]) => `${name}=${value}`);
  return ['env', ...options, ...assignments, ...shell('exec "$@"', ...argv)];
}

/**
 * The variables that differ from those a command will inherit. Only they go on a command line that lasts, since other
 * users can read that and a login's variables may hold secrets.
 */
export function changedFrom(inherited: Environment, env: Environment = {}): Environment {
  return Object.fromEntries(Object.entries(env).filter(([name, value]) => inherited[name] !== value));
}

/** One line that turns a shell into the command. */
export function commandLine({ argv, cwd, env, inputFile }: Command): string {
  const words = quote(...(env ? withVariables(env, argv, '-i') : argv));
  return `${cwd ? `cd ${quote(cwd)} && ` : ''}exec ${words}${inputFile ? ` <${quote(inputFile)}` : ''}`;
}

/** Variables as `env -0` prints them, less what describes one shell or one connection. */
export function parseEnvironment(text: string): Environment {
  const entries = [...text.matchAll(/(?:^|\0)([A-Za-z_]\w*)=([^\0]*)/g)].map(([, name, value]) => [name, value]);
  return Object.fromEntries(
    entries.filter(([name]) => !/^(_|SHLVL|PWD|OLDPWD|PS1|SSH_(CLIENT|CONNECTION))$/.test(name)),
  );
}
