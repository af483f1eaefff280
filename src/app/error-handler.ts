import { ValidateError } from '@tsoa/runtime';
import type { NextFunction, Request, Response } from 'express';
import { ErrorCode, isModuleFault, messageOf, Refusal } from '../platform/errors';
import { RateLimited } from '../platform/fairness/allowance';
import { PROBLEM_TYPE, problemOf } from '../platform/http/problems';
import { refusalOfValidation } from '../platform/http/validation';
import { LostProcess } from '../platform/workers/job-process';

function asRefusal(error: unknown): Refusal | undefined {
  if (error instanceof Refusal) return error;
  if (error instanceof ValidateError) return refusalOfValidation(error);
  // Express and its file server mark what is the client's fault, such as a bad %-escape, with a status.
  const status =
    typeof error === 'object' && error !== null && 'status' in error ? Number(error.status) : 500;
  return status < 500
    ? new Refusal(ErrorCode.MalformedRequest, 'The URL or a header cannot be understood.')
    : undefined;
}

/** Answers every error with a problem document. Express knows an error handler by its four parameters. */
export function sendProblem(error: unknown, request: Request, response: Response, _next: NextFunction): void {
  const known = asRefusal(error);
  if (!known) request.log.error({ requestId: request.id, err: error }, 'unexpected error');
  if (isModuleFault(known) || error instanceof LostProcess) {
    request.log.error({ requestId: request.id }, messageOf(error));
  }
  if (response.headersSent) {
    response.destroy();
    return;
  }

  const refusal =
    known ?? new Refusal(ErrorCode.Internal, 'gridref has a bug. Please report it with the requestId.');
  if (refusal.code === ErrorCode.Unauthorized) response.setHeader('WWW-Authenticate', 'Bearer');
  if (refusal.code === ErrorCode.Unavailable) response.setHeader('Retry-After', 1);
  if (refusal instanceof RateLimited) response.setHeader('Retry-After', refusal.retryAfter);
  const problem = problemOf(refusal, request.id);
  request.refusal = refusal;
  response.status(problem.status).type(PROBLEM_TYPE).send(JSON.stringify(problem));
}
