import type { Response } from 'express';

/**
 * Runs `decide` when a route starts to answer, and sends nothing until it has finished.
 * If it gives a function, that runs in place of the route's answer.
 */
export function holdAnswer(response: Response, decide: () => Promise<(() => void) | undefined>): void {
  const direct = { write: response.write.bind(response), end: response.end.bind(response) };
  const held: (() => void)[] = [];

  const hold = (method: keyof typeof direct, args: unknown[]): void => {
    held.push(() => void Reflect.apply(direct[method], response, args));
    if (held.length > 1) return;
    decide()
      .then((instead) => {
        Object.assign(response, direct);
        for (const send of instead ? [instead] : held) send();
      })
      .catch(() => response.destroy());
  };
  Object.assign(response, {
    write(...args: unknown[]) {
      hold('write', args);
      return true;
    },
    end(...args: unknown[]) {
      hold('end', args);
      return response;
    },
  });
}
