import type { PartMarks } from '../../../autograder/parts';
import type { Marked } from '../../../autograder/reports/marked';
import { judgeRuns, reportOn } from './check';
import { gatherEvidence } from './gather';
import type { ChaserPart } from './judge/game';
import { howItWasPlayed, type Note, SAME_DEAL, tooLittleEvidence, wrongClosingWords } from './notes';
import type { Program } from './play';
import { type Game, Session } from './session';

const OUTPUT_SHOWN = 2_000;
const NO_BOARD = 'No board was found in its output.';

/** Plays a console CHASER program, and marks what it prints. */
export async function checkProgram(
  program: Program,
  marks: PartMarks<ChaserPart>,
  earlierNotes: readonly Note[] = [],
): Promise<Marked> {
  const session = new Session(program);
  const { isDealFixed } = await gatherEvidence(session, marks);
  const { judged, refused } = setAsideRefused(session.games);
  const findings = judgeRuns(judged, marks, session.glyphs);
  const isBlank = judged.every(({ replay }) => !replay);
  const notes = [
    ...earlierNotes,
    ...(isDealFixed ? [SAME_DEAL] : []),
    ...wrongClosingWords(judged),
    ...howItWasPlayed(session, refused),
    ...tooLittleEvidence(findings),
  ];
  return {
    title: 'CHASER',
    report: reportOn(findings, marks),
    note: notes.map(({ text }) => text).join('\n'),
    review: [...(isBlank ? [NO_BOARD] : []), ...notes.flatMap(({ review }) => review ?? [])],
    faults: Object.fromEntries(
      [...findings].flatMap(([part, { fault }]) => (fault === undefined ? [] : [[part, fault]])),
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
