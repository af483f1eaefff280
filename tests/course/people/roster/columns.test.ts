import { parseCorrections } from '../../../../src/course/people/roster/corrections';
import { readRoster } from '../../../../src/course/people/roster/read';
import { decodeFile } from '../../../../src/platform/text/decode';
import { CANVAS, GRADESCOPE, MOODLE, TYPED } from './samples';

const read = (text: string, ...corrections: string[]) =>
  readRoster(decodeFile(Buffer.from(text)), parseCorrections(corrections));

test.each([
  'Vorname,Nachname,ID-Nummer,E-Mail-Adresse,Gruppen',
  "Prénom,Nom,Numéro d'identification,Adresse de courriel,Groupes",
  'Nombre,Apellido(s),Número de ID,Dirección de correo,Grupos',
  'Nom,Cognoms,Número ID,Adreça electrònica,Grups',
  'Nome,Sobrenome,Número de identificação,Endereço de email,Grupos',
  'Nome,Cognome,Codice identificativo,Indirizzo email,Gruppi',
  'Voornaam,Achternaam,ID-nummer,E-mailadres,Groepen',
  'Förnamn,Efternamn,ID-nummer,E-postadress,Grupper',
  'Imię,Nazwisko,Numer ID,E-mail,Grupy',
  'Имя,Фамилия,Индивидуальный номер,Адрес электронной почты,Группы',
  '名,姓,IDナンバー,メールアドレス,グループ',
])('Moodle with %s', (header) => {
  expect(read(`${header}\nStudent,One,007,one@example.edu,"A, B"`)).toMatchObject({
    students: [{ name: 'Student One', studentNumber: '007', email: 'one@example.edu', sections: ['A', 'B'] }],
    mayHoldTeachers: true,
  });
});

test('only Moodle may hold teachers', () => {
  expect([MOODLE, CANVAS, GRADESCOPE, TYPED].map((text) => read(text).mayHoldTeachers)).toEqual([
    true,
    false,
    false,
    false,
  ]);
});

test.each([
  ['Lab A', ['Lab A']],
  ['Lab A and Lab B', ['Lab A', 'Lab B']],
  ['A, B, and C', ['A', 'B', 'C']],
  ['Lab A, Monday', ['Lab A, Monday']],
  ['', []],
])("Canvas's sections %j", (cell, sections) => {
  const { students } = read(`Student,ID,SIS Login ID,Section\nStudent One,1,sone001,"${cell}"`);
  expect(students).toMatchObject([{ login: 'sone001', sections }]);
});

test('a second column of numbers, logins or sections refuses nothing', () => {
  const text = 'Name,ID-Nummer,Matrikelnummer,Username,Login,Group,Groups\nStudent One,1,2,a,b,C,D';
  expect(read(text).students).toMatchObject([{ studentNumber: '2', login: 'a', sections: ['C'] }]);
});

describe('a correction', () => {
  test.each([
    ['Wer,Kennung\nStudent One,007', ['wer=name', 'Kennung=student-number']],
    ['Class list,\nWer,Kennung\nStudent One,007\nWer,Kennung', ['1=name', '2=studentNumber']],
    ['Course,Boxes\nName,ID,Kennung\nStudent One,1,007', ['1=name', '3=studentNumber']],
    ['Name,SID,Student number\nStudent One,1,007', ['SID=ignored']],
    ['Name,Surname,ID\nStudent One,Other,007', ['Name=name']],
    ['Name,a=b\nStudent One,007', ['a=b=studentNumber']],
  ])('reads %j with %j', (text, corrections) => {
    expect(read(text, ...corrections)).toMatchObject({
      students: [{ name: 'Student One', studentNumber: '007' }],
      skipped: [],
    });
  });

  test('leaves what Canvas must be told as it was', () => {
    expect(read(CANVAS, 'SIS Login ID=studentNumber').students[1]).toMatchObject({
      studentNumber: 'stwo002',
      canvas: { id: '102', sisUserId: '00456', sisLoginId: 'stwo002' },
    });
  });

  test.each([
    [TYPED, ['Email'], 'must be a heading or a number'],
    [TYPED, ['Email=address'], 'one of name'],
    [TYPED, ['Kennung=login'], 'no column "Kennung"'],
    [TYPED, ['9=login'], 'no column "9"'],
    [TYPED, ['1=email', '2=email'], 'only one column'],
    [TYPED, ['2=email', 'Email=login'], 'given twice'],
    ['Name,ID,X,X\nA,1,2,3', ['X=login'], 'give the number'],
    [
      'Student One,one@example.edu\nStudent Two,two@example.edu',
      ['1=name', '2=email'],
      'no Email or Student number',
    ],
  ])('of %j with %j is refused', (text, corrections, cause) => {
    expect(() => read(text, ...corrections)).toThrow(cause);
  });
});
