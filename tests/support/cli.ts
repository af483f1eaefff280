import { spawn } from 'node:child_process';
import path from 'node:path';
import { ROOT } from './files';

export const CLI = path.join(ROOT, 'dist/app/main.js');

/** This process's environment without gridref's own settings, plus `extra`. */
export function cleanEnv(extra: Record<string, string> = {}) {
  const kept = Object.entries(process.env).filter(([name]) => !/^(GRIDREF_|PORT$)/.test(name));
  return { ...Object.fromEntries(kept), ...extra };
}

/** Runs the built command to its end. */
export function gridref(
  args: string[],
  options: { cwd?: string; env?: Record<string, string>; input?: string; uid?: number } = {},
) {
  const { cwd, env, uid } = options;
  const child = spawn(process.execPath, [CLI, ...args], { cwd, env: cleanEnv(env), uid, gid: uid });
  let stdout = '';
  let stderr = '';
  child.stdout.setEncoding('utf8').on('data', (text) => (stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (stderr += text));
  child.stdin.on('error', () => undefined).end(options.input);
  return new Promise<{ status: number | null; stdout: string; stderr: string }>((resolve) => {
    child.on('close', (status) => resolve({ status, stdout, stderr }));
  });
}
