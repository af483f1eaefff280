import { execFile } from 'node:child_process';
import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { isWithin } from '../../paths';
import { findOnPath, pathFolders } from '../../search-path';
import { isSystemPath } from './mounts';

/** What a sandbox needs in order to run compilers and runtimes that are installed outside the system's folders. */
export interface Toolchains {
  /** To be shown, read-only. */
  readonly places: readonly string[];
  readonly environment: Readonly<Record<string, string>>;
}

/**
 * A version manager, such as pyenv, rustup or asdf, puts a shim on the PATH. The program behind it is asked where it
 * is, so the manager and its settings stay outside. `answer` finds a folder, and `file` is the program within it.
 */
const QUESTIONS = [
  { program: 'python3', args: ['-Ic', 'import sys; print(sys.executable)'], answer: /^\/.*/m, file: '' },
  { program: 'node', args: ['-p', 'process.execPath'], answer: /^\/.*/m, file: '' },
  { program: 'rustc', args: ['--print', 'sysroot'], answer: /^\/.*/m, file: 'bin/rustc' },
  {
    program: 'java',
    args: ['-XshowSettings:properties', '-version'],
    answer: /(?<=java\.home = ).*?(?=(?:\/jre)?$)/m,
    file: 'bin/java',
  },
];
const QUESTION_MS = 60_000;

/** The parts of an installation that hold its code. Others, such as `etc` or `credentials.toml`, may hold secrets. */
const CODE = /^(bin|lib|lib64|libexec|include|pyvenv\.cfg|conf|release|jmods|\w+-conda-linux-gnu)$/;
const DOTNET_CODE = /^(dotnet|host|packs|sdk|sdk-manifests|shared)$/;

/** Finds `programs`, which are names on the PATH or full paths, with what they need to run. */
export async function findToolchains(programs: readonly string[]): Promise<Toolchains> {
  const behindShims = new Map(await Promise.all(QUESTIONS.map(lookBehindShim)).then((found) => found.flat()));
  const folders = pathFolders();
  const files = programs.flatMap((program) => {
    const found = findOnPath(program, folders).at(0);
    if (found === undefined) return [];
    const file = standalone(behindShims.get(found) ?? found);
    const at = folders.indexOf(path.dirname(found));
    if (file !== found && at >= 0 && !isSystemPath(file)) folders.splice(at, 0, path.dirname(file));
    return file;
  });
  const userBase = path.join(homedir(), '.local');
  const cargoHome = process.env.CARGO_HOME ?? path.join(homedir(), '.cargo');
  return {
    places: [
      ...files.flatMap(linksFrom).flatMap(placesFor),
      // These hold the libraries that `pip install --user` and `cargo fetch` have downloaded.
      ...childrenOf(path.join(userBase, 'lib'), /^python\d/),
      path.join(cargoHome, 'registry'),
    ],
    environment: {
      PATH: folders.join(path.delimiter),
      PYTHONUSERBASE: userBase,
      CARGO_HOME: cargoHome,
      CARGO_NET_OFFLINE: 'true',
      // .NET otherwise maps a file that is larger than the sandbox allows.
      DOTNET_EnableWriteXorExecute: '0',
    },
  };
}

async function lookBehindShim(question: (typeof QUESTIONS)[number]): Promise<[string, string][]> {
  const shim = findOnPath(question.program).at(0);
  if (shim === undefined) return [];
  const real = realpathSync(shim);
  if (isSystemPath(shim) && isSystemPath(real) && path.basename(real) !== 'rustup') return [];
  // In a student's folder, a file such as rust-toolchain.toml could choose what runs.
  const output = await new Promise<string>((resolve) => {
    execFile(shim, question.args, { cwd: '/', timeout: QUESTION_MS }, (error, stdout, stderr) =>
      resolve(error ? '' : stdout + stderr),
    );
  });
  const answer = question.answer.exec(output)?.[0];
  const file = answer && path.join(answer, question.file);
  return file && existsSync(file) ? [[shim, file]] : [];
}

/** A link that is in no installation, such as one in ~/bin, is not let in, so it gives way to its target. */
function standalone(file: string): string {
  return installationOf(file) === undefined ? realpathSync(file) : file;
}

/** A file, and each that it leads to, as a virtual environment's Python leads to the one that made it. */
function linksFrom(file: string): string[] {
  if (!lstatSync(file).isSymbolicLink()) return [file, realpathSync(file)];
  return [file, ...linksFrom(path.resolve(realpathSync(path.dirname(file)), readlinkSync(file)))];
}

function placesFor(file: string): string[] {
  const folder = path.dirname(file);
  if (isSystemPath(file) || path.basename(folder) === 'shims') return [];
  const installation = installationOf(file);
  if (installation === undefined) {
    if (lstatSync(file).isSymbolicLink()) return [];
    return path.basename(file) === 'dotnet' ? childrenOf(folder, DOTNET_CODE) : [file];
  }
  const venv = path.join(installation, 'pyvenv.cfg');
  const base = existsSync(venv) && /^home = (.*)$/m.exec(readFileSync(venv, 'utf8'))?.[1];
  const baseInstallation = base ? installationOf(path.join(base, 'python3')) : undefined;
  return [installation, baseInstallation].flatMap((root) =>
    root === undefined || isSystemPath(path.join(root, 'bin')) ? [] : childrenOf(root, CODE),
  );
}

/** The conda environment that holds a program, or else the folder above its `bin`, unless that is someone's own. */
function installationOf(file: string): string | undefined {
  const folder = path.dirname(file);
  const root = path.dirname(folder);
  const conda = path.dirname(root);
  if (path.basename(root) === 'lib' && existsSync(path.join(conda, 'conda-meta'))) return conda;
  const isPersonal =
    isWithin(root, homedir()) || path.dirname(root) === '/home' || path.basename(root) === '.local';
  return path.basename(folder) === 'bin' && !isPersonal ? root : undefined;
}

function childrenOf(folder: string, names: RegExp): string[] {
  try {
    return readdirSync(folder).flatMap((name) => (names.test(name) ? path.join(folder, name) : []));
  } catch {
    return [];
  }
}
