import { spawnSync } from 'node:child_process';
import path from 'node:path';
import escapeHtml from 'escape-html';
import { findOnPath } from '../../platform/search-path';
import { C_FLAGS, COMMON_FLAGS } from '../c/build-folder';
import { blocksIn, includesOf, namesIn, type Source, stemOf, typesIn } from './source';

/** What to build. */
export interface Target {
  /** Where the commands run, within the hand-in. The paths of `sources` and `files` lead from it, with `./` or `../`. */
  readonly folder: string;
  readonly main: Source;
  /** `main` and the sources that go with it. */
  readonly sources: readonly Source[];
  readonly project?: Source;
  /** All that the hand-in holds, with those nearest to `main` first. */
  readonly files: readonly string[];
}

export interface Recipe {
  /** In place of the target's. */
  readonly folder?: string;
  /** Files to add before the build, by path. */
  readonly write?: Readonly<Record<string, string>>;
  readonly build?: readonly string[];
  /** Left out, the program is whatever the build makes. */
  readonly run?: readonly string[];
  /** A tool that the hand-in was written for and the machine lacks. If the build fails, that may be why. */
  readonly lacks?: string;
}

/** A build's own folder, which exists before it starts. */
export const BUILD_FOLDER = './gridref-build';
const PROGRAM = `${BUILD_FOLDER}/program`;

/** A file in a package, such as bot/main.py, can import from that package only if it is run as a module. */
export function pythonRecipe({ main, sources, folder, files }: Target): Recipe {
  const names = path.join(folder, main.path).replace(/\.py$/, '').split('/');
  const beside = `${path.dirname(main.path)}/`;
  const imported = namesIn(main.text, /^(?:from|import)[ \t]+(\.+|\w+)/gm).filter(
    (name) => !files.includes(`${beside}${name}.py`),
  );
  const dots = Math.max(0, ...imported.map((name) => (name.startsWith('.') ? name.length : 0)));
  const top =
    dots > 0 ? names.length - 1 - dots : names.slice(0, -1).findLastIndex((name) => imported.includes(name));
  if (top >= 0) {
    return { folder: path.join(...names.slice(0, top)), run: ['python3', '-m', names.slice(top).join('.')] };
  }
  // An IDE lets a script import from anywhere in its project.
  const isSpread = sources.some((source) => !source.path.startsWith(beside));
  const searchPath = ['.', 'src', process.env.PYTHONPATH ?? []].flat().join(path.delimiter);
  return { run: [...(isSpread ? ['env', `PYTHONPATH=${searchPath}`] : []), 'python3', main.path] };
}

/** What a program must be linked with if it includes a header, or another in the same folder. */
const C_LIBRARIES = [
  { header: 'curl/curl.h', flags: ['-lcurl'] },
  { header: 'cjson/cJSON.h', flags: ['-lcjson'] },
  { header: 'json-c/json.h', flags: ['-ljson-c'] },
  { header: 'jansson.h', flags: ['-ljansson'] },
  { header: 'openssl/ssl.h', flags: ['-lssl', '-lcrypto'] },
  { header: 'zlib.h', flags: ['-lz'] },
];

const installed = new Map<string, boolean>();

/** A program may not need a library that it names, as when cpp-httplib includes OpenSSL under an `#ifdef`. */
function isInstalled(header: string): boolean {
  if (!installed.has(header)) {
    const { status } = spawnSync('cc', ['-E', '-'], {
      input: `#include <${header}>`,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    installed.set(header, status === 0);
  }
  return installed.get(header) === true;
}

export function cRecipe({ main, sources, files }: Target): Recipe {
  const included = sources.flatMap(includesOf);
  const isIncluded = (file: string): boolean => included.some((name) => file.endsWith(`/${name}`));
  const units = sources.filter((one) => one === main || !(/\.h\w*$/i.test(one.path) || isIncluded(one.path)));
  const headerFolders = included.flatMap((name) =>
    files.filter((file) => file.endsWith(`/${name}`)).map((file) => file.slice(0, -name.length)),
  );
  const outside = included.filter((name) => !files.some((file) => file.endsWith(`/${name}`)));
  const libraries = C_LIBRARIES.flatMap(({ header, flags }) =>
    outside.some((name) => name.split('/')[0] === header.split('/')[0]) && isInstalled(header) ? flags : [],
  );
  const compiler = main.path.endsWith('.c')
    ? ['cc', ...C_FLAGS, '-fcommon']
    : ['c++', '-std=gnu++2a', ...COMMON_FLAGS, '-fpermissive'];
  return {
    build: [
      ...[...compiler, '-O2', '-o', PROGRAM],
      // The student's "search.h" comes before the system's, but <time.h> stays the system's.
      ...[...new Set(headerFolders)].flatMap((folder) => ['-iquote', folder, '-idirafter', folder]),
      ...units.map((unit) => unit.path),
      ...[...libraries, '-lm', '-pthread'],
    ],
    run: [PROGRAM],
  };
}

/** Where Maven and the IDEs look for the files that a program loads as resources. */
const JAVA_RESOURCES = ['.', 'src', 'resources', 'src/main/resources'];

export function javaRecipe({ main, sources, files }: Target): Recipe {
  const write: Record<string, string> = {};
  // javac wants a public class in a file of its name, which an upload may have changed.
  const units = sources.map(({ path: file, text, code }, index) => {
    const name = publicTypeIn(code) ?? stemOf(file);
    if (path.basename(file) === `${name}.java`) return file;
    const renamed = `${BUILD_FOLDER}/${index}/${name}.java`;
    write[renamed] = text;
    return renamed;
  });
  const jars = files.filter((file) => file.endsWith('.jar'));
  const classPath = [BUILD_FOLDER, ...jars, process.env.CLASSPATH ?? []].flat().join(path.delimiter);
  return {
    write,
    build: [
      'javac',
      '-J-XX:TieredStopAtLevel=1',
      '-encoding',
      'UTF-8',
      '-nowarn',
      // Otherwise each `+` of strings is linked as it first runs, which takes milliseconds.
      '-XDstringConcat=inline',
      '-d',
      BUILD_FOLDER,
      '-cp',
      classPath,
      ...units,
    ],
    run: ['java', '-cp', [classPath, ...JAVA_RESOURCES].join(path.delimiter), mainClassOf(main)],
  };
}

function publicTypeIn(code: string): string | undefined {
  const heading = blocksIn(code).find(({ text, within }) => within === undefined && /\bpublic\s/.test(text));
  return heading && typesIn(heading.text).at(0);
}

/** As the JVM names it. From Java 21 on, a `main` may be in no class, and then has its file's name. */
function mainClassOf({ path: file, code }: Source): string {
  const types: string[] = [];
  const method = blocksIn(code).find(({ text }) => /\bvoid\s+main\s*\(/.test(text));
  for (let block = method?.within; block; block = block.within) types.unshift(...typesIn(block.text));
  return [...namesIn(code, /\bpackage\s+([^\s;]+)/g), types.join('$') || stemOf(file)].join('.');
}

export function rustRecipe({ main, sources, project }: Target): Recipe {
  if (project) {
    const only = main.path.startsWith('./src/bin/') ? ['--bin', stemOf(main.path.split('/')[3])] : [];
    // Files that were uploaded one by one have lost their folder.
    const loose = path.dirname(main.path) === '.' && !project.text.includes('[[bin]]') ? sources : [];
    return {
      write: Object.fromEntries(
        loose.map((source) => [path.join('src', source === main ? 'main.rs' : source.path), source.text]),
      ),
      build: ['cargo', 'build', '--release', '--quiet', '--target-dir', BUILD_FOLDER, ...only],
    };
  }
  const flags = ['--edition=2021', '--crate-name=program', '-Awarnings', '-O'];
  return { build: ['rustc', ...flags, '-o', PROGRAM, main.path], run: [PROGRAM] };
}

/** By a namespace that a program uses, the library that mcs must be told of. */
const MONO_LIBRARIES = Object.entries({
  'System.Net.Http': 'System.Net.Http',
  'System.Numerics': 'System.Numerics',
  'System.Runtime.Serialization': 'System.Runtime.Serialization',
  'System.Web.Script': 'System.Web.Extensions',
  'System.Xml.Linq': 'System.Xml.Linq',
});

/** Signs of a C# that mcs does not know: a namespace with no braces, `using var`, `new()`, and their like. */
const NEWER_C_SHARP =
  /\bnamespace\s+[\w.]+\s*;|\b(?:using\s+var|global\s+using)\s|\b(?:new\s*\(|switch\s*\{|record\s+\w+\s*[({]|string\?|Task(?:<int>)?\s+Main\b)/;

export function cSharpRecipe(target: Target): Recipe {
  const { main, sources, project } = target;
  if (findOnPath('dotnet').length > 0) {
    const file = `${BUILD_FOLDER}/program.csproj`;
    return {
      write: { [file]: dotnetProject(target) },
      build: [
        'dotnet',
        'build',
        file,
        '--nologo',
        '--verbosity=quiet',
        '--disable-build-servers',
        '--output',
        `${BUILD_FOLDER}/bin`,
      ],
      run: ['dotnet', `${BUILD_FOLDER}/bin/program.dll`],
    };
  }
  const references = MONO_LIBRARIES.filter(([namespace]) =>
    sources.some(({ code }) => new RegExp(`${namespace}\\b`).test(code)),
  );
  const isNewer =
    project?.text.includes('Sdk=') ||
    !/\bMain\b/.test(main.code) ||
    sources.some(({ code }) => NEWER_C_SHARP.test(code));
  return {
    build: [
      ...['mcs', '-optimize', '-unsafe', '-warn:0', '-codepage:utf8', `-out:${PROGRAM}.exe`],
      ...references.map(([, library]) => `-r:${library}`),
      ...sources.map((source) => source.path),
    ],
    run: ['mono', `${PROGRAM}.exe`],
    lacks: isNewer ? 'dotnet' : undefined,
  };
}

/** The student's own project names the .NET that they have, and any other would have to be downloaded. */
function dotnetProject({ sources, project }: Target): string {
  const packages = project?.text.match(/<PackageReference\s[^<>]*\/>|<Using\s[^<>]*\/>/g) ?? [];
  const hasImplicitUsings = !project || /<ImplicitUsings>\s*(enable|true)/.test(project.text);
  return `<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup>
    <TargetFramework>net$(BundledNETCoreAppTargetFrameworkVersion)</TargetFramework>
    <OutputType>Exe</OutputType>
    <Optimize>true</Optimize>
    <ImplicitUsings>${String(hasImplicitUsings)}</ImplicitUsings>
    <AllowUnsafeBlocks>true</AllowUnsafeBlocks>
    <WarningLevel>0</WarningLevel>
    <InvariantGlobalization>true</InvariantGlobalization>
    <UseAppHost>false</UseAppHost>
    <GenerateAssemblyInfo>false</GenerateAssemblyInfo>
    <NuGetAudit>false</NuGetAudit>
  </PropertyGroup>
  <ItemGroup>
    ${[...sources.map((source) => `<Compile Include="../${escapeHtml(source.path)}" />`), ...packages].join('\n    ')}
  </ItemGroup>
</Project>
`;
}
