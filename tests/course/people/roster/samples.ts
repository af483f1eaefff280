export const CANVAS = `Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (501),Final Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"One, Student",101,00123,one@example.edu,Lab A,9.00,90
"Twö, Élève",102,00456,stwo002,"Lab A, Lab B",,
"Student, Test",199,,0123456789abcdef0123456789abcdef01234567,Lab A,,
`;

export const MOODLE = `First name,Last name,ID number,Institution,Department,Email address,Groups
Student,One,00123,,,one@example.edu,Lab A
Élève,Twö,00456,,,two@example.edu,"Lab A, Lab B"
`;

export const GRADESCOPE = `First Name,Last Name,SID,Email,Role,Section
Student,One,00123,one@example.edu,Student,Lab A
Teacher,One,,teacher@example.edu,Instructor,
Élève,Twö,00456,two@example.edu,Student,Lab B
Helper,One,00999,helper@example.edu,TA,
`;

export const TYPED = `Name,Email,Student number
Student One,one@example.edu,00123
Élève Twö,two@example.edu,00456
`;
