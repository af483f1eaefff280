import type { Caller } from '../../../platform/caller';
import { BoxedIn } from '../rules/position';
import { formOf, readRoomSource, type RoomSource } from '../rules/room-source';
import type { Collections } from './service';

/** The playable room that a request spells out or names. */
export async function resolveRoom(
  collections: Collections,
  caller: Caller,
  source: RoomSource,
): Promise<BoxedIn> {
  const given = readRoomSource(source);
  const room = typeof given === 'string' ? (await collections.levelNamed(caller, given)).room : given;
  return BoxedIn.fromRoom(room, formOf(source));
}
