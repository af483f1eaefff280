import { declarationsIn } from './declarations';
import type { Source } from './source';

/** A function that a driver calls, and how the student has defined it. */
export interface Signature {
  readonly name: string;
  readonly found: string;
  readonly expected: string;
  /** False only if the driver's call cannot work. `const`, names, typedefs and the number of rows make no difference. */
  readonly fits: boolean;
  /** Whether it takes more or fewer parameters. Unlike the rest of `fits`, that does not depend on how types are spelt. */
  readonly isMiscounted: boolean;
}

const TYPE = /\b(?:char|short|long|float|double|bool)\b/;
const ROW_WIDTH = /\] ?\[ ?([^\]]*?) ?\]/;

/** Of the `prototypes`, by name, those that the sources define, perhaps with the name spelt another way. */
export function signaturesIn(
  sources: readonly Source[],
  prototypes: Readonly<Record<string, string>>,
): Signature[] {
  const defined = sources.flatMap(({ masked }) =>
    declarationsIn(masked).flatMap(({ start, function: own }) =>
      own ? { name: own.name, heading: masked.slice(start, own.body).replace(/\s+/g, ' ') } : [],
    ),
  );
  return Object.entries(prototypes).flatMap(([name, expected]) => {
    const own =
      defined.find((one) => one.name === name) ?? defined.find((one) => loosely(one.name) === loosely(name));
    if (!own) return [];
    const found = own.heading;
    const isMiscounted = parameterKinds(found).length !== parameterKinds(expected).length;
    return { name, found, expected, fits: own.name === name && fits(found, expected), isMiscounted };
  });
}

export function describeSignature({ name, found, expected }: Signature): string {
  return `${name} is defined as ${found}, but the course calls it as ${expected}.`;
}

/** As `initialize_room` is `InitialiseRoom`. */
function loosely(name: string): string {
  return name.toLowerCase().replaceAll('_', '').replaceAll('z', 's');
}

function fits(found: string, expected: string): boolean {
  const isVoid = (heading: string): boolean => /\bvoid\s+\w+\s*\(/.test(heading);
  const [own, wanted] = [found, expected].map(parameterKinds);
  const [ownWidth, width] = [found, expected].map((heading) => ROW_WIDTH.exec(heading)?.[1]);
  return (
    (isVoid(expected) || !isVoid(found)) &&
    (ownWidth === undefined || ownWidth === width) &&
    own.length === wanted.length &&
    own.every((kind, at) => kind === undefined || kind === wanted[at])
  );
}

/** What each parameter points to, or that it is a value. Undefined for a type of the student's own. */
function parameterKinds(heading: string): (string | undefined)[] {
  const list = heading.slice(heading.indexOf('(') + 1, heading.lastIndexOf(')'));
  if (/^\s*(?:void)?\s*$/.test(list)) return [];
  return list.split(',').map((parameter) => {
    const type = TYPE.exec(parameter)?.[0] ?? (/\b(?:int|unsigned)\b/.test(parameter) ? 'int' : undefined);
    if (parameter.includes('&')) return 'reference';
    if (type === undefined) return undefined;
    if (/\*\s*(?:\*|\w+\s*\[)/.test(parameter)) return 'pointer';
    return /[*[]/.test(parameter) ? type : 'value';
  });
}
