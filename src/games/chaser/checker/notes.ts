import type { Finding } from './feedback';
import { plural } from './judge/evidence';
import type { ChaserPart } from './judge/game';
import type { Game, Session } from './session';

/** A remark that costs no marks: what the student reads, and why the teacher should look, if they should. */
export interface Note {
  readonly text: string;
  readonly review?: string;
}

const SAYS = {
  win: /\b(?:you(?:'ve| have)? w[io]n|winner|victory|congratulations)\b/i,
  loss: /\b(?:you(?:'ve| have)? los[et]\b(?! (?:\d|one|some|energy))|loser|defeat(?:ed)?\b)/i,
};

export const SAME_DEAL: Note = {
  text: 'Every run deals the same board. That costs no marks, but seed the random numbers once at the start, as with srand(time(0)).',
  review: 'Every run deals the same board.',
};

export function wrongClosingWords(games: readonly Game[]): Note[] {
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

export function tooLittleEvidence(findings: ReadonlyMap<ChaserPart, Finding>): Note[] {
  return [...findings].flatMap(([part, { unjudged = [] }]) => {
    const text = `The part ${part} passed with too little evidence to judge ${unjudged.join(', or ')}.`;
    return unjudged.length > 0 ? [{ text, review: text }] : [];
  });
}

export function howItWasPlayed(
  { games, onlyCase, isLive, unplayed }: Session,
  refused: readonly Game[],
): Note[] {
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
