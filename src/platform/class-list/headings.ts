import { TRANSLATIONS } from './translations';

const OWNER = '(students?|user|learner)?';
const NUMBER = '(id|idnumber|idno|number|num|no|nr|code)';

/** What a column may hold, and its headings in lower case without spaces or punctuation. */
const HEADINGS = [
  [
    'fullName',
    '(students?|learner|participant|pupil)(full)?names?|(full|display|sortable)name|nameofstudent',
  ],
  ['fullName', 'last(name)?first(name)?|first(name)?(and)?(last(name)?|surname)|name(lastfirst|andsurname)'],
  ['name', 'names?'],
  ['student', 'students?|learner|participant|pupil'],
  ['firstName', `${OWNER}(first|(first|given|fore|f)names?)|vorname|prenom`],
  ['lastName', `${OWNER}(last|(last|family|sur|l)names?)|nachname|nomdefamille`],
  [
    'email',
    '(students?|user|uni|university|school|college|campus|institutional|primary)?e?mail(address|addr|id|adresse)?',
  ],
  ['otherEmail', '(personal|home|work|contact|preferred)email(address)?'],
  [
    'number',
    `(students?|uni|university|school|campus|matric|matriculation|registration|reg|roll|candidate)${NUMBER}`,
  ],
  ['number', 'sid|id(number|num|no)|(student)?sisid|matrikelnummer'],
  ['id', 'id'],
  ['otherId', 'uid|userid|netid|upi'],
  ['sisUserId', 'sisuserid'],
  ['sisLoginId', 'sisloginid'],
  ['section', 'sections?'],
  ['groups', '(lab|tutorial|class)?groups?|tutorials?|labsections?'],
  ['login', 'login(name|id)?|username'],
  ['role', '(course|user)?roles?'],
] as const;

export type Heading = (typeof HEADINGS)[number][0] | (typeof TRANSLATIONS)[number][0];

const PATTERNS = HEADINGS.map(([heading, pattern]) => ({ heading, pattern: new RegExp(`^(${pattern})$`) }));

const TRANSLATED = new Map(
  TRANSLATIONS.flatMap(([heading, words]) => words.split(';').map((word) => [keyOf(word), heading] as const)),
);

export const NAME_HEADINGS: readonly Heading[] = ['fullName', 'name', 'student', 'firstName', 'lastName'];
export const ID_HEADINGS: readonly Heading[] = [
  'email',
  'otherEmail',
  'translatedEmail',
  'number',
  'translatedNumber',
  'id',
  'otherId',
  'sisUserId',
  'sisLoginId',
];

export function headingOf(cell: string): Heading | undefined {
  const text = cell.trim();
  if (text === '' || text.length > 60) return undefined;
  const key = keyOf(text);
  return PATTERNS.find(({ pattern }) => pattern.test(key))?.heading ?? TRANSLATED.get(key);
}

/** A heading without its case, accents, spaces or punctuation. */
export function keyOf(heading: string): string {
  return heading
    .trim()
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\((optional|required)\)/, '')
    .replace(/^(student|id) ?#/, '$1number')
    .replace(/[^\p{L}\p{N}@]/gu, '');
}
