import { operations } from '../../support/contract';
import { scratchSqlite } from '../../support/databases';
import { useFuzzer } from './run';

const fuzz = useFuzzer(scratchSqlite);

test('500 random requests reach most operations, and get only what the OpenAPI file allows', async () => {
  const { faults, unproven, served } = await fuzz(2, 500);
  expect(faults).toEqual({});
  expect(unproven.length).toBeLessThan(operations.length / 2);
  expect(served).toEqual(['anonymous', 'staff', 'student']);
});
