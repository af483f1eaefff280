import { gridref } from '../../support/cli';
import { findProgram } from '../../support/needs';

export const hasCc = findProgram('cc');

export const check = (cwd: string, args: string, env = {}) =>
  gridref(['check', 'boxed-in', ...args.split(' ')], { cwd, env });
