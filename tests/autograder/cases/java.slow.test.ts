import { BrokenDriver } from '../../../src/autograder/cases/program';
import { describeWith, findProgram } from '../../support/needs';
import { runAll, withArgs } from './support';

describeWith('Java', findProgram('javac'))('Java', () => {
  test('cases that share a JVM share nothing else', async () => {
    const game = `package lab;
import java.util.*;
public class Game {
  static int count;
  static final Scanner IN = new Scanner(System.in);
  static int deep() { return deep() + 1; }
  public static void main(String[] args) throws Exception {
    System.out.println(++count + " " + 1L + 0.5 + " " + IN.nextLine() + " " + System.getProperty("seen") + " " + args[0]);
    System.setProperty("seen", "yes");
    switch (args[0]) {
      case "exit": try { System.exit(4); } catch (Throwable t) { System.out.println("caught"); } break;
      case "halt": Runtime.getRuntime().exit(5); break;
      case "close": Thread.sleep(9000); System.out.close(); IN.close(); break;
      case "thread": new Thread(() -> System.out.println("late")).start(); break;
      case "deep": deep(); break;
      case "ask": while (true) System.out.println(IN.hasNextLine() ? IN.nextLine() : "Again. ".repeat(99));
    }
  }
}`;
    const modes = ['exit', 'é,', 'halt', 'close', 'thread', 'deep', 'ask', ''];
    const handIn = {
      'lab/src/lab/sam_Game.java': game,
      'lab/test/GameTest.java': 'import org.junit.Test; class GameTest { Game game; }',
    };
    const { runs, kinds } = await runAll(
      handIn,
      modes.map((mode, at) => ({ args: [mode], stdin: `in${at}\nmore\n` })),
    );
    expect(runs.map(({ stdout }) => stdout.split('\n')[0])).toEqual(
      modes.map((mode, at) => `1 10.5 in${at} null ${mode}`),
    );
    expect(runs.map(({ exitCode }) => exitCode)).toEqual([4, 0, 5, 0, 0, 1, null, 0]);
    expect(kinds.slice(4)).toEqual([undefined, 'crash', 'input', undefined]);
    expect(runs[0].stdout).not.toContain('caught');
    expect(runs[4].stdout).toContain('late');
    expect(runs[5].stderr).toBe(
      'Exception in thread "main" java.lang.StackOverflowError\n\tat lab.Game.deep(Game.java:6)',
    );
  });

  const driver: [string, string] = [
    'Main.java',
    `public class Main {
  public static void main(String[] args) {
    int[] row = {1, 2};
    if (args[0].equals("up")) System.out.println(Board.up(row));
    else if (args[0].equals("down")) System.out.println(Board.down(row));
    else switch (args[0]) {
      case "left":
        int[] moved = Board.left(row);
        System.out.println(moved[0]);
        break;
      case "right": System.out.println(Board.right(row)); break;
      default: System.out.println(Tile.size());
    }
  }
}`,
  ];

  test('a method or class that is missing fails only the cases that reach it', async () => {
    const handIn = {
      'src/game/Board.java': `package game;
public class Board {
  static int up(int[] row) { return row[0] + Main.SIZE; }
  static int left(int[] row) { return 0; }
  static int right(int[] row) { return row[1]; }
}`,
      'src/game/sam_Main.java':
        'package game; public class Main { static int SIZE = 4; public static void main(String[] a) {} }',
      'old/Board.java': 'package game; public class Board {}',
      'src/game/BoardTest.java': 'package game; import org.junit.Test; class BoardTest {}',
    };
    const { results } = await runAll(handIn, withArgs('up', 'down', 'left', 'right', 'size'), { driver });
    expect(results).toEqual([
      '5\n',
      'The tests use the method down(int[]), but Board has none of that name.',
      'The tests do not fit what the hand-in declares: incompatible types: int cannot be converted to int[]',
      '2\n',
      'The tests use the class Tile, but the hand-in has none of that name.',
    ]);
  });

  test("an error is the student's in a hand-in, and the teacher's in a driver", async () => {
    const { errors } = await runAll({ 'Board-1.java': 'public class Board { int x }' }, [], { driver });
    expect(errors).toMatch(/^It did not compile.\n\nBoard.java:1: error: ';' expected/);
    for (const slip of ['int[] row = {1, 2}', 'int[] rows = {1, 2};']) {
      const broken = driver[1].replace('int[] row = {1, 2};', slip);
      await expect(
        runAll({ 'Board.java': 'class Board {}' }, [], { driver: [driver[0], broken] }),
      ).rejects.toThrow(BrokenDriver);
    }
  });

  const driverWith = (code: string): [string, string] => [
    'Main.java',
    `import static java.lang.System.*; class Main { public static void main(String[] args) { ${code} } }`,
  ];
  const board = { 'Board.java': 'class Board { static int size() { return 4; } }' };

  test.each([
    ['a class that it does not import', 'Board.up(new Scanner(in).nextInt());', /symbol: +class Scanner/],
    ['a type of its own', 'int size = "4"; Board.up(size);', /String cannot be converted to int/],
    ["a library's method", 'out.printLine(4); Board.up(4);', /method printLine/],
  ])('with no solution, an empty hand-in shows that a driver is wrong about %s', async (_, code, error) => {
    const run = runAll({}, [], { driver: driverWith(code) });
    await expect(run).rejects.toThrow(BrokenDriver);
    await expect(run).rejects.toThrow(error);
  });

  test('with no solution, a driver that may be at fault never decides a mark in silence', async () => {
    const sound = driverWith(
      'java.util.List<Tile> all = Board.tiles(); out.println(all.get(0).size + Board.SIZE);',
    );
    expect((await runAll({}, [], { driver: sound })).errors).toBe('The hand-in has no Java file.');
    const uncaught = runAll(board, [], { driver: driverWith('out.println(Board.size() + in.read());') });
    await expect(uncaught).rejects.toThrow(/no solution shows which is wrong:\n.*unreported exception/);
    const { kinds, doubts } = await runAll(board, [{}], { driver: driverWith('out.println(Bord.size());') });
    expect(kinds).toEqual(['missing']);
    expect(doubts).toEqual([expect.stringContaining('no solution shows that the driver is right')]);
  });
});
