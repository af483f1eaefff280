import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { openSqlite } from '../../../src/platform/db/sqlite/open';
import { gridref } from '../../support/cli';
import { scratchDir } from '../../support/files';

describe('gridref backup', () => {
  test.each([
    ['old.db', 'course.db', /old.db already exists/],
    ['no/new.db', 'course.db', /its folder does not exist/],
    ['new.db', 'typo.db', /There is no database at typo.db/],
    ['new.db', 'old.db', /not a gridref database/],
    ['new.db', 'postgres://gridref:secret@/gridref', /pg_dump/],
  ])('to %s from %s is refused, and writes nothing', async (file, db, cause) => {
    const cwd = scratchDir();
    openSqlite(path.join(cwd, 'course.db')).close();
    writeFileSync(path.join(cwd, 'old.db'), 'precious');
    const { status, stderr } = await gridref(['backup', file, '--db', db], { cwd });
    expect([status, stderr]).toEqual([2, expect.stringMatching(cause)]);
    expect(stderr).not.toContain('secret');
    expect(readdirSync(cwd)).toEqual(['course.db', 'old.db']);
    expect(readFileSync(path.join(cwd, 'old.db'), 'utf8')).toBe('precious');
  });
});

test.each([
  [[], /--older-than/],
  [['--older-than', '-1'], /whole number/],
  [['--older-than', '30'], /There is no database at data/],
])('gridref prune %j is refused, and makes no database', async (flags, cause) => {
  const cwd = scratchDir();
  expect(await gridref(['prune', ...flags], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(cause),
  });
  expect(existsSync(path.join(cwd, 'data'))).toBe(false);
});
