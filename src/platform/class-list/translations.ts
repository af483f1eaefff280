/**
 * Moodle heads its downloads in the site's language. These are its headings, and their usual variants, in German,
 * French, Spanish, Catalan, Portuguese, Italian, Dutch, the Nordic languages, Polish, Czech, Turkish, Russian,
 * Ukrainian, Japanese and Chinese.
 */
export const TRANSLATIONS = [
  // Each can be a whole name, or the other half beside a first or last name.
  ['name', 'Nom; Nombre; Nome; Naam; Namn; Navn; Nimi; Jméno; Имя; Ім’я'],
  ['fullName', 'Vollständiger Name; Nom complet; Nombre completo; Nome completo; Volledige naam; 氏名; 姓名'],
  [
    'firstName',
    `Primeiro nome; Nome próprio; Voornaam; Förnamn; Fornavn; Etunimi; Imię; Křestní jméno; Ad; Adı; 名; 名字`,
  ],
  [
    'lastName',
    `Familienname; Apellido; Apellido(s); Cognoms; Sobrenome; Apelido; Último nome; Cognome; Achternaam;
    Efternamn; Etternavn; Efternavn; Sukunimi; Nazwisko; Příjmení; Soyad; Soyadı; Фамилия; Прізвище; 姓; 姓氏`,
  ],
  [
    'translatedNumber',
    `ID-Nummer; Numéro d’identification; Numéro d’étudiant; Número de ID; Número ID;
    Número de identificación; Número de identificação; Codice identificativo; Matricola; Studentnummer;
    Tunnistenumero; Opiskelijanumero; Numer ID; Numer identyfikacyjny; Identifikátor; ID číslo; ID numarası;
    Индивидуальный номер; Ідентифікатор; IDナンバー; 学籍番号; 学号; 學號`,
  ],
  [
    'translatedEmail',
    `Adresse de courriel; Courriel; Adresse e-mail; Adresse mail; Dirección de correo;
    Dirección de correo electrónico; Dirección Email; Correo; Correo electrónico; Adreça electrònica;
    Endereço de e-mail; Indirizzo email; E-mailadres; E-postadress; E-postadresse; E-post; Sähköpostiosoite;
    Adres e-mail; E-mailová adresa; E-posta adresi; Адрес электронной почты; Електронна пошта; メールアドレス;
    电子邮件地址; 电子邮件; Email地址; 電子郵件信箱; 電子郵件`,
  ],
  [
    'login',
    `Anmeldename; Benutzername; Nom d’utilisateur; Nombre de usuario; Nom d’usuari; Nome de utilizador;
    Identificação de usuário; Gebruikersnaam; Användarnamn; Brukernavn; Brugernavn; Käyttäjätunnus;
    Nazwa użytkownika; Uživatelské jméno; Kullanıcı adı; Логин; ユーザ名; 用户名`,
  ],
  [
    'groups',
    `Gruppe; Gruppen; Groupe; Groupes; Grupo; Grupos; Grups; Gruppi; Groepen; Grupper; Ryhmät; Grupy; Skupiny;
    Gruplar; Группы; Групи; グループ; 小组; 群組`,
  ],
] as const;
