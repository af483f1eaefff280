import type { RunAs } from './users';

/** What compilers and runtimes need to find their own files. None of it is a secret. */
const ALLOWED = new Set(
  `PATH HOME USER LOGNAME LANG LANGUAGE TZ TERM TMPDIR TEMP TMP SYSTEMROOT PATHEXT
   JAVA_HOME CLASSPATH PYTHONPATH PYTHONHOME VIRTUAL_ENV CONDA_PREFIX PYENV_ROOT PYENV_VERSION NODE_PATH
   GOROOT GOPATH CARGO_HOME RUSTUP_HOME DOTNET_ROOT GEM_HOME GEM_PATH
   LD_LIBRARY_PATH LIBRARY_PATH CPATH SDKROOT DEVELOPER_DIR`.split(/\s+/),
);

/** The part of gridref's own environment that a student's program may see. */
export function allowedEnvironment(user?: RunAs): NodeJS.ProcessEnv {
  const allowed = Object.entries(process.env).filter(
    ([name]) =>
      ALLOWED.has(name.toUpperCase()) || /^LC_(ALL|CTYPE|COLLATE|MESSAGES|NUMERIC|TIME)$/.test(name),
  );
  const identity = user && { HOME: user.home, USER: user.name, LOGNAME: user.name };
  return { ...Object.fromEntries(allowed), ...identity };
}
