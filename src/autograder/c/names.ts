/** Canvas, and a browser, number a file whose name they have seen before. */
const COPY_NUMBER = /(?:-(\d+)| ?\((\d+)\))(?=\.[^/]*$)/;

export function copyNumber(file: string): number {
  return Number(COPY_NUMBER.exec(file)?.slice(1).join('') ?? 0);
}

/** As the student named it, before an upload added a number or `.txt`. */
export function plainName(file: string): string {
  return file.replace(/\.txt$/i, '').replace(COPY_NUMBER, '');
}

/** How many folders two paths start with alike, and a half more if they end in the same one. */
export function nearness(a: string, b: string): number {
  const [first, second] = [a, b].map((file) => file.split('/').slice(0, -1));
  const differsAt = first.findIndex((folder, at) => folder !== second[at]);
  return (differsAt < 0 ? first.length : differsAt) + Number(first.join('/') === second.join('/')) / 2;
}

/** Highest first. Each score counts only where those before it tie. */
export function rankBy<T>(items: readonly T[], scoresOf: (item: T) => readonly (number | boolean)[]): T[] {
  return items
    .map((item) => ({ item, scores: scoresOf(item).map(Number) }))
    .sort((a, b) => b.scores.map((score, at) => score - a.scores[at]).find(Boolean) ?? 0)
    .map(({ item }) => item);
}
