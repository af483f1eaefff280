import { ALL, grade, solution } from './support';

test('a client on fetch passes every drill by reading the game again', async () => {
  expect(await grade(process.execPath, solution('client.mjs'))).toMatchObject({ score: 35, passed: ALL });
});
