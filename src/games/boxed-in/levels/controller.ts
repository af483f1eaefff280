import type { Readable } from 'node:stream';
import {
  Body,
  Delete,
  Extension,
  Get,
  Header,
  Middlewares,
  Patch,
  Path,
  Post,
  Queries,
  Query,
  Route,
  Security,
  SuccessResponse,
  Tags,
} from '@tsoa/runtime';
import type { GameContext } from '../../../engine/game-definition';
import { isStaff } from '../../../platform/caller';
import { BaseController } from '../../../platform/http/base-controller';
import { fileBody, jsonBody } from '../../../platform/http/body';
import { MEDIA } from '../../../platform/http/send-json';
import type { PageQuery } from '../../../platform/http/wire';
import { BoxedIn } from '../rules/position';
import { boxedInView } from '../view';
import type { Level as StoredLevel } from './collection';
import { Collections } from './service';
import {
  type Collection,
  type CollectionChange,
  type CollectionList,
  type ExportQuery,
  type ImportedCollection,
  type ImportQuery,
  type Level,
  type LevelList,
  type LevelsQuery,
  presentCollection,
  presentLevel,
} from './wire';
import { CollectionFormat } from './write';

const EXPORT_TYPES: Readonly<Record<CollectionFormat, string>> = {
  sok: MEDIA.text,
  slc: MEDIA.xml,
  json: MEDIA.json,
};

/** A scene is far larger than its layout, and slower to make, so a page holds fewer large ones. */
const SCENE_BYTES_PER_CELL = 100;

@Route('v1/collections')
@Tags('Levels')
export class CollectionsController extends BaseController<GameContext> {
  /**
   * The published collections, of which `starter` is built in. Staff also see the unpublished ones.
   * @summary List collections
   */
  @Get()
  @SuccessResponse(200, 'A page of collections.')
  listCollections(@Queries() query: PageQuery): Promise<CollectionList> {
    return this.page(query, (page) => this.collections.list(this.caller, page), presentCollection);
  }

  /**
   * Its title, author, notes and number of levels.
   * @summary Get a collection
   */
  @Get('{id}')
  @SuccessResponse(200, 'The collection.')
  async getCollection(@Path() id: string): Promise<Collection> {
    return presentCollection(await this.collections.get(this.caller, id));
  }

  /**
   * A collection's usable levels. Where the import rejected one, its index is skipped.
   * This list's `cursor` is a level's index, so you may also choose one, to start after that level.
   * @summary List levels
   */
  @Get('{id}/levels')
  @SuccessResponse(200, 'A page of levels.')
  listLevels(@Path() id: string, @Queries() query: LevelsQuery): Promise<LevelList> {
    return this.page(
      query,
      (page) =>
        this.collections.levels(this.caller, id, page, query.scene ? SCENE_BYTES_PER_CELL : undefined),
      (level) => this.level(id, level, query.scene),
    );
  }

  /**
   * One level, in the standard glyphs and in the course's digits.
   * @summary Get a level
   * @param index The level's place in its file, from 1.
   * @param scene Adds `scene`, for drawing it.
   * @isInt index
   * @example index 1
   */
  @Get('{id}/levels/{index}')
  @SuccessResponse(200, 'The level.')
  async getLevel(@Path() id: string, @Path() index: number, @Query() scene?: boolean): Promise<Level> {
    return this.level(id, await this.collections.level(this.caller, id, index), scene);
  }

  /**
   * Reads an .xsb, .sok, .txt or .slc file of up to 16 MB and 50,000 levels, sent as the body with any content type.
   * A broken level is reported, and the rest load. Students see nothing of it until it is published.
   * @summary Import a level file
   */
  @Post()
  @Security('bearer', ['staff'])
  @Middlewares(fileBody)
  @SuccessResponse(201, 'The new collection.')
  @Extension('x-errors', ['already-exists'])
  async importCollection(
    @Queries() query: ImportQuery,
    @Header('Idempotency-Key') key?: string,
  ): Promise<ImportedCollection> {
    const { id, published = false, encoding } = query;
    const sealing = this.sealingKey(key, 'collections', { id, published, encoding });
    const imported = await this.collections.import(
      this.member,
      this.upload,
      { id, published, encoding },
      sealing,
    );
    const location = `/v1/collections/${imported.id}`;
    this.setHeader('Location', location);
    const notice = `Hidden from students until it is published: PATCH ${location} with {"published": true}.`;
    return {
      ...presentCollection(imported),
      rejected: imported.rejected,
      encoding: imported.encoding,
      notice: published ? undefined : notice,
    };
  }

  /**
   * Shows a collection to students, or hides it again. Games and assignments keep their own copies of a board.
   * @summary Publish or hide a collection
   */
  @Patch('{id}')
  @Security('bearer', ['staff'])
  @Middlewares(jsonBody)
  @SuccessResponse(200, 'The collection.')
  async changeCollection(@Path() id: string, @Body() body: CollectionChange): Promise<Collection> {
    return presentCollection(await this.collections.setPublished(this.member, id, body.published));
  }

  /**
   * The collection as a file that other Sokoban programs read, saved solutions included.
   * `format` chooses, and `Accept` is ignored. A generated client must ask for the raw answer to get the exact file.
   * @summary Export a collection
   */
  @Get('{id}/export')
  @Security('bearer', ['staff'])
  @SuccessResponse(200, 'The file.', ['text/plain', 'application/xml', 'application/json'])
  async exportCollection(@Path() id: string, @Queries() query: ExportQuery): Promise<Readable> {
    const { format = CollectionFormat.Sok } = query;
    const text = await this.collections.export(this.caller, id, format);
    return this.download(`${id}.${format}`, EXPORT_TYPES[format], text);
  }

  /**
   * Games and assignments keep their own copies of its boards. `starter` can be hidden, but not deleted.
   * @summary Delete a collection
   */
  @Delete('{id}')
  @Security('bearer', ['staff'])
  @SuccessResponse(204, 'It is gone.')
  deleteCollection(@Path() id: string): Promise<void> {
    return this.collections.delete(this.member, id);
  }

  private level(id: string, level: StoredLevel, withScene = false): Level {
    const presented = presentLevel(id, level, isStaff(this.caller));
    if (!withScene) return presented;
    return { ...presented, scene: boxedInView.scene(BoxedIn.fromRoom(level.room)) };
  }

  private get collections(): Collections {
    return new Collections(this.services);
  }
}
