-- No table changes. An added game's rows may now hold its own actions, its seating and a snapshot of what it shows.
-- An earlier release would misread those, and the new format number makes it refuse the database instead.
SELECT 1;
