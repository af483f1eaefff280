import { z } from 'zod';
import { ADDED_GAME_PATH } from '../games';
import { schemasUsedBy, type Spec } from '../platform/http/spec';

/** What a student's client needs. Students may call more, such as Watch and the solver, and the whole file has those. */
const NEEDED = {
  tags: ['Start', 'Play', 'Attempts', 'Drills'],
  operations: [
    'getGame',
    'getBoard',
    'getReplay',
    'getHint',
    'listGames',
    'deleteGame',
    'listCollections',
    'listLevels',
    'listAssignments',
    'getAssignment',
    'getGrade',
    'getLeaderboard',
    'getMe',
  ],
};

const TEACHERS_SECTION = /^## For teachers\n.*?(?=^## )/ms;

const OPERATION = z.looseObject({ operationId: z.string(), tags: z.array(z.string()) });
const API = z.looseObject({
  info: z.looseObject({ description: z.string() }),
  tags: z.array(z.looseObject({ name: z.string() })),
  paths: z.record(z.string(), z.record(z.string(), OPERATION)),
  components: z.looseObject({ schemas: z.record(z.string(), z.unknown()) }),
});

function isNeeded({ operationId, tags }: z.infer<typeof OPERATION>): boolean {
  return NEEDED.operations.includes(operationId) || tags.some((tag) => NEEDED.tags.includes(tag));
}

/** The OpenAPI file, cut down to the operations that a student needs, with their tags and schemas. */
export function forStudents(spec: Spec): Spec {
  const { info, tags, paths: everyPath, components } = API.parse(spec);
  const entries = Object.entries(everyPath).flatMap(([path, item]) => {
    const needed = Object.entries(item).filter(([, operation]) => isNeeded(operation));
    // Each added game has a path of its own.
    return needed.length > 0 && path !== ADDED_GAME_PATH ? [[path, Object.fromEntries(needed)] as const] : [];
  });
  const usedTags = entries.flatMap(([, item]) => Object.values(item).flatMap((operation) => operation.tags));
  const paths = Object.fromEntries(entries);
  const view = {
    ...spec,
    info: { ...info, description: info.description.replace(TEACHERS_SECTION, '') },
    tags: tags.filter(({ name }) => usedTags.includes(name)),
    paths,
    components: { ...components, schemas: schemasUsedBy(paths, components.schemas) },
  };
  return view;
}
