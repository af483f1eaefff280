import type { Readable } from 'node:stream';
import {
  Body,
  Delete,
  Extension,
  Get,
  Middlewares,
  Patch,
  Path,
  Post,
  Queries,
  Route,
  Security,
  SuccessResponse,
  Tags,
} from '@tsoa/runtime';
import { BaseController, MEDIA } from '../../../app/base-controller';
import { isStaff } from '../../../platform/caller';
import { fileBody, jsonBody } from '../../../platform/http/body';
import { COST } from '../../../platform/http/rate-limits';
import type { PageQuery } from '../../../platform/http/wire';
import {
  type Collection,
  type CollectionChange,
  type CollectionList,
  type ExportQuery,
  type ImportedCollection,
  type ImportQuery,
  type Level,
  type LevelList,
  presentCollection,
  presentLevel,
} from './wire';
import { CollectionFormat } from './write';

const EXPORT_TYPES: Readonly<Record<CollectionFormat, string>> = {
  sok: MEDIA.text,
  slc: MEDIA.xml,
  json: MEDIA.json,
};

@Route('v1/collections')
@Tags('Levels')
export class CollectionsController extends BaseController {
  /**
   * The published collections, of which `starter` is built in. Staff also see the unpublished ones.
   * @summary List collections
   */
  @Get()
  @SuccessResponse(200, 'A page of collections.')
  listCollections(@Queries() query: PageQuery): Promise<CollectionList> {
    return this.page(query, (page) => this.services.collections.list(this.caller, page), presentCollection);
  }

  /**
   * Its title, author, notes and number of levels.
   * @summary Get a collection
   */
  @Get('{id}')
  @SuccessResponse(200, 'The collection.')
  async getCollection(@Path() id: string): Promise<Collection> {
    return presentCollection(await this.services.collections.get(this.caller, id));
  }

  /**
   * A collection's usable levels. Where the import rejected one, its index is skipped.
   * This list's `cursor` is a level's index, so you may also choose one, to start after that level.
   * @summary List levels
   */
  @Get('{id}/levels')
  @SuccessResponse(200, 'A page of levels.')
  listLevels(@Path() id: string, @Queries() query: PageQuery): Promise<LevelList> {
    return this.page(
      query,
      (page) => this.services.collections.levels(this.caller, id, page),
      (level) => presentLevel(id, level, isStaff(this.caller)),
    );
  }

  /**
   * One level, in the standard glyphs and in the course's digits.
   * @summary Get a level
   * @param index The level's place in its file, from 1.
   * @isInt index
   * @example index 1
   */
  @Get('{id}/levels/{index}')
  @SuccessResponse(200, 'The level.')
  async getLevel(@Path() id: string, @Path() index: number): Promise<Level> {
    return presentLevel(
      id,
      await this.services.collections.level(this.caller, id, index),
      isStaff(this.caller),
    );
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
  async importCollection(@Queries() query: ImportQuery): Promise<ImportedCollection> {
    this.spend(COST.upload + this.upload.length * COST.uploadByte);
    const { id, published = false } = query;
    const imported = await this.services.collections.import(this.upload, { id, published });
    const location = `/v1/collections/${imported.id}`;
    this.setHeader('Location', location);
    const notice = `Hidden from students until it is published: PATCH ${location} with {"published": true}.`;
    return {
      ...presentCollection(imported),
      rejected: imported.rejected,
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
    return presentCollection(await this.services.collections.setPublished(this.caller, id, body.published));
  }

  /**
   * The collection as a file that other Sokoban programs read, saved solutions included.
   * @summary Export a collection
   */
  @Get('{id}/export')
  @Security('bearer', ['staff'])
  @SuccessResponse(200, 'The file.', ['text/plain', 'application/xml', 'application/json'])
  async exportCollection(@Path() id: string, @Queries() query: ExportQuery): Promise<Readable> {
    const { format = CollectionFormat.Sok } = query;
    this.spend(COST.upload);
    const text = await this.services.collections.export(this.caller, id, format);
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
    return this.services.collections.delete(this.caller, id);
  }
}
