import {
  cRecipe,
  cSharpRecipe,
  javaRecipe,
  pythonRecipe,
  type Recipe,
  rustRecipe,
  type Target,
} from './recipes';
import { includesOf, namesIn, type Source, stemOf, typesIn } from './source';

export interface Language {
  /** The files in which a program may start. */
  readonly extension: RegExp;
  /** The files that may be a part of one, if there are more. */
  readonly parts?: RegExp;
  /** The file at the top of a project. */
  readonly project?: RegExp;
  /** The first group is the file that a project says to start in. */
  readonly entry?: readonly RegExp[];
  /** Any file of a script can be run, with or without a `main`, and there is nothing to build. */
  readonly isScript?: boolean;
  /** It is C or C++. */
  readonly isNative?: boolean;
  readonly main: RegExp;
  /** The names by which a file uses others. They are paths with no extension, unless `exports` gives others. */
  readonly imports: (source: Source) => string[];
  readonly exports?: (source: Source) => string[];
  /** The programs that a sandbox must let in. */
  readonly tools: readonly string[];
  readonly recipe: (target: Target) => Recipe;
}

const C_FAMILY = {
  isNative: true,
  main: /\bmain\s*\(/,
  imports: (source: Source): string[] => includesOf(source).map(stemOf),
  recipe: cRecipe,
};

const BY_TYPE = {
  imports: ({ code }: Source): string[] => namesIn(code, /([\p{L}_][\p{L}\d_]*)/gu),
  exports: ({ code }: Source): string[] => typesIn(code),
};

/** Every language that gridref can build and run with no command. */
export const LANGUAGES: readonly Language[] = [
  {
    extension: /\.py$/i,
    isScript: true,
    main: /^if\W+__name__\s*==/m,
    imports: pythonImports,
    tools: ['python3', 'python'],
    recipe: pythonRecipe,
  },
  {
    extension: /\.[cm]?js$/i,
    project: /^package\.json$/,
    entry: [/"start"\s*:\s*"node\s+(?:-\S+\s+)*([^"\s]+)/, /"main"\s*:\s*"([^"]+)/],
    isScript: true,
    main: /\brequire\.main\b|\bimport\.meta\.main\b|\bprocess\.argv\[1\]/,
    imports: ({ text }) =>
      namesIn(text, /\b(?:from|import|require)[\s(]*['"`](?:\.\.?\/)+([^'"`\n]+?)(?:\.[cm]?js)?['"`]/g),
    tools: ['node'],
    recipe: ({ main }) => ({ run: [process.execPath, main.path] }),
  },
  {
    ...BY_TYPE,
    extension: /\.java$/i,
    main: /\bvoid\s+main\s*\(/,
    tools: ['java', 'javac'],
    recipe: javaRecipe,
  },
  { ...C_FAMILY, extension: /\.c$/, parts: /\.[ch]$/, tools: ['cc', 'gcc', 'clang'] },
  {
    ...C_FAMILY,
    extension: /\.(cpp|CPP|cc|cxx|c\+\+|C)$/,
    parts: /\.(c|cpp|cc|cxx|c\+\+|h|hpp|hh|hxx)$/i,
    tools: ['c++', 'g++', 'clang++'],
  },
  {
    extension: /\.rs$/,
    project: /^Cargo\.toml$/,
    main: /\bfn\s+main\s*\(/,
    imports: ({ code }) => ['lib', ...namesIn(code, /\bmod\s+(\w+)\s*;/g)],
    tools: ['rustc', 'cargo'],
    recipe: rustRecipe,
  },
  {
    ...BY_TYPE,
    extension: /\.cs$/i,
    project: /\.csproj$/i,
    // A program may also be statements that are in no class.
    main: /\bstatic\s[\w\s<>.]{0,80}\bMain\s*\(|^(?:var\s|await\s|using\s+var\s|Console\.)/m,
    tools: ['dotnet', 'mcs', 'mono'],
    recipe: cSharpRecipe,
  },
];

/** A Makefile comes before the table, for any program but a script. */
export const MAKEFILE = /^(gnu)?makefile(\.txt)?$/i;

export const TOOLS: readonly string[] = ['make', ...LANGUAGES.flatMap(({ tools }) => tools)];

export function languageOf(file: string): Language | undefined {
  return LANGUAGES.find(({ extension }) => extension.test(file));
}

/** `from a.b import c` may use a/b or a/b/c, and `import http.client` does not use client. */
function pythonImports({ text }: Source): string[] {
  const statements = text.matchAll(
    /^[ \t]*(?:from[ \t]+\.*([\w.]*)[ \t]+)?import[ \t]+(\([^()]*\)|[^#;\n]*)/gm,
  );
  return [...statements].flatMap(([, from = '', list]) =>
    ['', ...namesIn(list, /(?:^|[,(])\s*([\w.]+)/g)].map((name) =>
      [from, name].filter(Boolean).join('.').replaceAll('.', '/'),
    ),
  );
}
