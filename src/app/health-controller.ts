import type { Readable } from 'node:stream';
import { Extension, Get, Response, Route, SuccessResponse, Tags } from '@tsoa/runtime';
import { BaseController } from '../platform/http/base-controller';
import type { Problem } from '../platform/http/problems';
import type { Services } from './services';

/** A server that is well. */
export interface Health {
  /** Always `ok`. */
  status: string;
}

@Route()
@Tags('Server')
// Every operation's errors have this schema, and one mention gets it into the OpenAPI file.
@Response<Problem>('default')
export class HealthController extends BaseController<Services> {
  /**
   * Answers as long as the process is running, whatever the state of its database.
   * @summary Is the server alive?
   */
  @Get('healthz')
  @SuccessResponse(200, 'It is.')
  getHealth(): Health {
    return { status: 'ok' };
  }

  /**
   * Answers once the database has taken a transaction. A load balancer should send traffic only while it does.
   * @summary Is the server ready?
   */
  @Get('readyz')
  @SuccessResponse(200, 'It is.')
  @Extension('x-errors', ['unavailable'])
  async getReadiness(): Promise<Health> {
    await this.services.store.ping();
    return { status: 'ok' };
  }

  /**
   * Requests by route and status, open streams, worker jobs and the process's own figures, for Prometheus.
   * They name no person or game.
   * @summary Get metrics
   */
  @Get('metrics')
  @SuccessResponse(200, 'The metrics.', 'text/plain')
  async getMetrics(): Promise<Readable> {
    const { type, text } = await this.request.context.metrics.report();
    return this.content(type, text);
  }
}
