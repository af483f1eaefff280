ALTER TABLE extensions ADD COLUMN reason TEXT; -- which the student can read
