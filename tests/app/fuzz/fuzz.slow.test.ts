import { onEachDatabase } from '../../support/databases';
import { useFuzzer } from './run';

const REQUESTS = Number(process.env.GRIDREF_FUZZ_REQUESTS ?? 2_000);
const SEED = Number(process.env.GRIDREF_FUZZ_SEED ?? 1);
/** The server seeds a practice game that is given no seed, so a rare success may come later in some runs. */
const OVERTIME = 5_000;
const HANG_MS = 50 * (REQUESTS + OVERTIME);

onEachDatabase('the fuzzer', (newDatabase) => {
  const fuzz = useFuzzer(newDatabase);

  test(
    `${REQUESTS} requests from seed ${SEED} reach every operation, and get only what the OpenAPI file allows`,
    async () => {
      expect(await fuzz(SEED, REQUESTS, OVERTIME)).toEqual({
        faults: {},
        unproven: [],
        served: ['anonymous', 'staff', 'student'],
      });
    },
    HANG_MS,
  );
});
