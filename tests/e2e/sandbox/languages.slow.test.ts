import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gridref } from '../../support/cli';
import { scratchDir } from '../../support/files';
import { describeWith, describeWithSandbox } from '../../support/needs';
import { EXAMPLES, grade } from '../grade/support';

const inUsr = (program: string) => existsSync(`/usr/bin/${program}`);

describeWithSandbox('in the sandbox', () => {
  const STARTERS = [
    ['python/client.py', 'python3 client.py', inUsr('python3')],
    ['javascript/client.mjs', `${process.execPath} client.mjs`, true],
    ['java/Client.java', 'java -XX:TieredStopAtLevel=1 Client.java', inUsr('javac')],
    ['c/client.c', 'cc client.c -o client -lcurl && ./client', inUsr('cc') && inUsr('curl-config')],
  ] as const;

  for (const [file, command, isInstalled] of STARTERS) {
    describeWith('its runtime in /usr', isInstalled)(`the starter ${file}`, () => {
      test('earns its marks', async () => {
        const { stdout } = await grade({
          files: { [path.basename(file)]: readFileSync(path.join(EXAMPLES, file), 'utf8') },
          assignment: { tasks: [{ id: 'near', type: 'solve', points: 10, level: 'starter/1' }] },
          command: ['sh', '-c', command],
          flags: ['--sandbox'],
        });
        expect(stdout).toContain('Quiz: 10 out of 10');
      });
    });
  }

  describeWith('a C compiler', inUsr('cc'))('the checkers', () => {
    const plain = readFileSync(path.join(__dirname, '../check-boxed-in/programs/plain.c'), 'utf8');
    const checkFile = async (source: string, ...flags: string[]) => {
      const cwd = scratchDir();
      writeFileSync(path.join(cwd, 'p.c'), source);
      return (await gridref(['check', 'boxed-in', 'p.c', ...flags], { cwd })).stdout;
    };

    test('give a right Boxed In file full marks', async () => {
      expect(await checkFile(plain, '--sandbox')).toContain('100 out of 100');
    });

    test('keep the compiler from the files outside', async () => {
      const outside = scratchDir();
      chmodSync(outside, 0o755);
      writeFileSync(path.join(outside, 'answer.h'), '');
      const source = `#if __has_include("${outside}/answer.h")\n${plain}\n#endif\n`;
      expect(await checkFile(source, '--parts', 'make-box')).toContain('10 out of 10');
      expect(await checkFile(source, '--parts', 'make-box', '--sandbox')).toContain(' 0 out of 10');
    });

    test('give a right CHASER program full marks', async () => {
      const cwd = scratchDir();
      spawnSync('cc', [path.join(__dirname, '../check-chaser/programs/chaser.c'), '-o', 'chaser'], { cwd });
      const command = ['./chaser', '{rows}', '{cols}', '{obstacles}', '{targets}', '{energy}'];
      const { stdout } = await gridref(['check', 'chaser', '--sandbox', '--', ...command], { cwd });
      expect(stdout).toContain('40 out of 40');
    });
  });
});
