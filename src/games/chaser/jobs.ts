import type { Report } from '../../engine/report';
import { checkRuns } from './checker/check';

export { baseline } from './task/baseline';

export function markRuns(input: Parameters<typeof checkRuns>): Report {
  return checkRuns(...input);
}
