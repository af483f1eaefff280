// The starter clients, and the commands that run them. The server has the files under `starters/`.

import { shellWord } from '../api/curl.js';

export interface Starter {
  readonly language: string;
  /** Where the server has it, under `starters/`. The last part is the file's name. */
  readonly path: string;
  readonly needs: string;
  /** The command that runs it in a POSIX shell. */
  readonly run: string;
  /** The command in PowerShell, where that differs. */
  readonly runOnWindows?: string;
  /** The command that must come first. */
  readonly build?: string;
}

const PYTHON: Starter = {
  language: 'Python',
  path: 'client.py',
  needs: 'Python 3.7 or later',
  run: 'python3 client.py',
  runOnWindows: 'python client.py',
};

export const PLAYING_STARTERS: readonly Starter[] = [
  PYTHON,
  { language: 'JavaScript', path: 'client.mjs', needs: 'Node 18 or later', run: 'node client.mjs' },
  { language: 'Java', path: 'Client.java', needs: 'JDK 11 or later', run: 'java Client.java' },
  {
    language: 'C',
    path: 'client.c',
    needs: 'a C compiler and libcurl',
    build: 'gcc client.c -o client -lcurl',
    run: './client',
  },
];

/** The others pass over drills, and this one plays nothing else. */
export const DRILL_STARTER: Starter = {
  ...PYTHON,
  language: 'Python, for the drills',
  path: 'http-lab/client.py',
};

export interface Shell {
  readonly name: string;
  readonly isWindows: boolean;
  readonly assign: (name: string, value: string) => string;
  /** Runs the second command only if the first succeeds. */
  readonly both: (first: string, second: string) => string;
}

export const SHELLS: readonly Shell[] = [
  {
    name: 'macOS or Linux (bash, zsh)',
    isWindows: false,
    assign: (name, value) => `export ${name}=${shellWord(value)}`,
    both: (first, second) => `${first} && ${second}`,
  },
  {
    name: 'Windows (PowerShell)',
    isWindows: true,
    // PowerShell ends a string at a curly quote too, unless that is doubled.
    assign: (name, value) => `$env:${name} = '${value.replace(/['‘’‚‛]/g, '$&$&')}'`,
    both: (first, second) => `${first}; if ($?) { ${second} }`,
  },
];

export function commandFor(
  { run, runOnWindows = run, build }: Starter,
  shell: Shell,
  submit: boolean,
): string {
  const command = (shell.isWindows ? runOnWindows : run) + (submit ? ' --submit' : '');
  return build ? shell.both(build, command) : command;
}

/** Gives constants of a starter new values. A JSON string of plain text is a literal in each of their languages. */
export function withConstants(source: string, constants: Readonly<Record<string, string>>): string {
  return Object.entries(constants).reduce(
    (text, [name, value]) =>
      text.replace(new RegExp(`(?<=\\b${name}(?:\\[\\])? = )(["']).*?\\1`), () => JSON.stringify(value)),
    source,
  );
}
