import { InvalidArgumentError, Option } from 'commander';

/** An option parser for whole numbers in a range. */
export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text.trim()) ? Number(text) : NaN;
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

/** An option parser for a time in seconds, fractions allowed. */
export function seconds(max: number): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (value > 0 && value <= max) return value;
    throw new InvalidArgumentError(`Give a number of seconds above 0, up to ${max}.`);
  };
}

/** An option parser that gathers every use of its option. */
export function repeatable(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, text];
}

/** `files` says what it applies to, such as "the roster". */
export function encodingOption(files: string): Option {
  return new Option('--encoding <name>', `how ${files} was saved, such as windows-1250 (default: a guess)`);
}
