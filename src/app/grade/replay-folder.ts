import { mkdir, realpath } from 'node:fs/promises';
import path from 'node:path';
import escapeHtml from 'escape-html';
import { openDestination, replaceFile } from '../../autograder/destination';
import { NotMarked } from '../../autograder/verdict';
import type { AttemptGameRecord } from '../../course/attempts/records';
import { plural } from '../../engine/feedback';
import { Status } from '../../engine/position';
import { plainCause } from '../../platform/cli/files';
import { invalid } from '../../platform/errors';
import { isWithin } from '../../platform/paths';
import type { Replay } from './replays';

const PAGE = 'replays.html';
/** The page goes into the feedback, which a learning platform must accept. */
const MAX_PAGE_LENGTH = 10_000_000;
const STYLE = `body { font: 1rem/1.5 system-ui, sans-serif; max-width: 50rem; margin: 1rem auto; padding: 0 1rem }
summary { cursor: pointer } img { max-width: 100%; margin-top: 0.5rem } code { overflow-wrap: anywhere }`;

/** Makes sure before any marking that replays can be saved, and gives the folder's real path. */
export async function openReplayFolder(folder: string, each?: string): Promise<string> {
  const handIns = each === undefined ? undefined : await realpath(each).catch(() => undefined);
  // A class has the same deals, so a client that runs as another user must not read the moves of those before it.
  await mkdir(folder, { recursive: true, mode: 0o700 }).catch((error: unknown) => {
    throw invalid('--replays', `cannot make the folder ${folder}: ${plainCause(error)}`);
  });
  const real = await realpath(folder);
  if (isWithin(real, process.cwd()) || (handIns && (isWithin(handIns, real) || isWithin(real, handIns)))) {
    throw invalid('--replays', 'needs a folder of its own, apart from the current one and the hand-ins');
  }
  await openDestination(path.join(real, PAGE));
  return real;
}

/** Saves one client's games as they end, and at last a page that holds them all. */
export class ReplayWriter {
  private readonly folder: string;
  private readonly counts = new Map<string, number>();
  private sections = '';

  /** In a class, each submission has a subfolder. */
  constructor(root: string, submission = '') {
    this.folder = path.join(
      root,
      submission.replace(/[%/]|^\./g, (sign) => `%${sign.charCodeAt(0).toString(16)}`),
    );
  }

  async add(game: AttemptGameRecord, { svg, shownTurns, ...played }: Replay): Promise<void> {
    const { task, kind, level, par } = game;
    const number = (this.counts.get(task) ?? 0) + 1;
    this.counts.set(task, number);
    const name = `${task}-${number}`;
    await this.save(`${name}.json`, `${JSON.stringify({ task, kind, level, par, ...played }, null, 2)}\n`);
    await this.save(`${name}.svg`, svg);

    const { status, turn, moves, score } = played;
    const ending = status === Status.Playing ? 'unfinished' : status;
    const heading = `${task}, ${level === undefined ? `game ${number}` : `level ${level}`}: ${ending} after ${plural(turn, 'turn')}${score === undefined ? '' : `, score ${score}`}`;
    const body = [
      `<img alt="The replay" src="data:image/svg+xml;base64,${Buffer.from(svg).toString('base64')}">`,
      shownTurns < turn ? `<p>The replay shows the first ${plural(shownTurns, 'turn')}.</p>` : '',
      moves === '' ? '' : `<p>Moves: <code>${escapeHtml(moves)}</code></p>`,
    ].join('');
    const fits = this.sections.length + body.length <= MAX_PAGE_LENGTH;
    const shown = fits
      ? body
      : `<p>This page has no room for it. Staff have it as ${escapeHtml(name)}.svg.</p>`;
    const open = this.sections === '' ? ' open' : '';
    this.sections += `<details${open}><summary>${escapeHtml(heading)}</summary>${shown}</details>\n`;
  }

  /** Gives the page, as an attachment for the feedback. */
  async finish(title: string): Promise<Record<string, string>> {
    const heading = escapeHtml(`${title}: replays`);
    const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${heading}</title>
<style>${STYLE}</style>
<main><h1>${heading}</h1>
${this.sections}</main>
</html>
`;
    return { [PAGE]: await this.save(PAGE, page) };
  }

  private async save(name: string, content: string): Promise<string> {
    const file = path.join(this.folder, name);
    await replaceFile(file, content).catch((error: unknown) => {
      throw new NotMarked(`Cannot write ${file}: ${plainCause(error)}.`);
    });
    return file;
  }
}
