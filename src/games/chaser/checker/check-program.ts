import type { PartMarks } from '../../../autograder/parts';
import type { MarkingResult } from '../../../autograder/reports/result';
import { plural } from '../../../engine/feedback';
import { judgeRuns, reportOn } from './check';
import type { PartVerdict } from './feedback';
import { gatherEvidence } from './gather';
import type { ChaserPart } from './judge/game';
import type { Program } from './play';
import { type Game, Session } from './session';

const OUTPUT_SHOWN = 2_000;
const NO_BOARD = 'No board was found in its output.';

/** Plays a console CHASER program, and marks what it prints. */
export async function checkProgram(
  program: Program,
  marks: PartMarks<ChaserPart>,
  earlierNotes: readonly Note[] = [],
): Promise<MarkingResult> {
  const session = new Session(program);
  const { isDealFixed } = await gatherEvidence(session, marks);
  const { judged, refused } = setAsideRefused(session.games);
  const verdicts = judgeRuns(judged, marks, session.glyphs);
  const isBlank = judged.every(({ replay }) => !replay);
  const notes = [
    ...earlierNotes,
    ...(isDealFixed ? [SAME_DEAL] : []),
    ...wrongClosingWords(judged),
    ...howItWasPlayed(session, refused),
    ...tooLittleEvidence(verdicts),
  ];
  return {
    title: 'CHASER',
    report: reportOn(verdicts, marks),
    note: notes.map(({ text }) => text).join('\n'),
    review: [...(isBlank ? [NO_BOARD] : []), ...notes.flatMap(({ review }) => review ?? [])],
    faults: Object.fromEntries(
      [...verdicts].flatMap(([part, { fault }]) => (fault === undefined ? [] : [[part, fault]])),
    ),
    output: isBlank ? session.games[0].output.slice(-OUTPUT_SHOWN) : undefined,
  };
}

/** A program may have its own bounds on the settings, as long as it plays a fair share of the games. */
function setAsideRefused(games: readonly Game[]): { judged: readonly Game[]; refused: readonly Game[] } {
  const refused = games.filter(({ run, replay }) => !replay && run.failure === undefined);
  const judged = games.filter((one) => !refused.includes(one));
  return judged.length * 5 >= games.length ? { judged, refused } : { judged: games, refused: [] };
}

/** A remark that costs no marks: what the student reads, and why the teacher should look, if they should. */
export interface Note {
  readonly text: string;
  readonly review?: string;
}

const SAYS = {
  win: /\b(?:you(?:'ve| have)? w[io]n|winner|victory|congratulations)\b/i,
  loss: /\b(?:you(?:'ve| have)? los[et]\b(?! (?:\d|one|some|energy))|loser|defeat(?:ed)?\b)/i,
};

const SAME_DEAL: Note = {
  text: 'Every run deals the same board. That costs no marks, but seed the random numbers once at the start, as with srand(time(0)).',
  review: 'Every run deals the same board.',
};

function wrongClosingWords(games: readonly Game[]): Note[] {
  return (['win', 'loss'] as const).flatMap((end) => {
    const other = end === 'win' ? 'loss' : 'win';
    const claims = games.flatMap(({ run, replay, title }) => {
      // A game with a fault may not have ended as it seems to.
      const isSure = replay?.end === end && replay.faults.length === 0;
      const line = run.dialogue?.closingLines.find((one) => SAYS[other].test(one));
      const isDenied = end === 'loss' && /\b(?:not|no|almost|next time)\b/i.test(line ?? '');
      return isSure && line !== undefined && !isDenied
        ? [`${title} ended in a ${end}, but the program said "${line.slice(0, 80)}".`]
        : [];
    });
    return claims.slice(0, 1).map((claim) => ({
      text: `${claim} That costs no marks, but it misleads the player.`,
      review: `It announces a ${other} after a ${end}.`,
    }));
  });
}

function tooLittleEvidence(verdicts: ReadonlyMap<ChaserPart, PartVerdict>): Note[] {
  return [...verdicts].flatMap(([part, { unjudged = [] }]) => {
    const text = `The part ${part} passed with too little evidence to judge ${unjudged.join(', or ')}.`;
    return unjudged.length > 0 ? [{ text, review: text }] : [];
  });
}

function howItWasPlayed({ games, onlyCase, isLive, unplayed }: Session, refused: readonly Game[]): Note[] {
  const failures = games.flatMap(({ run }) => run.failure ?? []);
  if (!games[0].couldStart) return [{ text: `The program ${failures[0]}.` }];
  const notes: (Note | false | undefined)[] = [
    onlyCase && {
      text: `Only ${onlyCase}-case keys moved the player. That costs no marks, but both should.`,
    },
    !isLive && {
      text: 'The program shows no turn when it is given one key at a time, so its keys were sent ahead.',
    },
    refused.length > 0 && {
      text: `Left out ${plural(refused.length, 'game')} in which the program showed no board, such as ${refused[0].title}.`,
    },
    failures.length > 0 && {
      text: `In ${plural(failures.length, 'game')} the program did not end by itself: it ${failures[0]}.`,
    },
    unplayed > 0 && {
      text: `${plural(unplayed, 'game')} went unplayed for lack of time.`,
      review: 'Some games went unplayed for lack of time.',
    },
  ];
  return notes.filter((note) => note !== false && note !== undefined);
}
