import { Vetting } from '../course/assignments/prepare';
import { Assignments } from '../course/assignments/service';
import { Dealer } from '../course/attempts/deal-pool';
import { Scorer } from '../course/attempts/scorer';
import { Attempts } from '../course/attempts/service';
import { Grades } from '../course/grades/service';
import { People } from '../course/people/service';
import { Tokens } from '../course/people/tokens';
import { Collections } from '../games/boxed-in/levels/service';
import { Solving } from '../games/boxed-in/solver/service';
import { Workers } from '../platform/workers/workers';
import { GameNews } from '../play/events';
import { Lines } from '../play/history';
import { Play } from '../play/moves';
import { Pictures } from '../play/pictures';
import type { Policy } from '../play/policy';
import { Games } from '../play/service';
import type { Store } from './store-interface';

export interface ServiceSettings extends Policy {
  readonly staffToken?: string;
  readonly searchThreads?: number;
}

/** Every use case, over one store. The server and the staff commands share it. */
export class Services {
  readonly workers: Workers;
  readonly news = new GameNews();
  readonly lines: Lines;
  readonly games: Games;
  readonly play: Play;
  readonly pictures: Pictures;
  readonly collections: Collections;
  readonly solving: Solving;
  readonly tokens: Tokens;
  readonly people: People;
  readonly scorer: Scorer;
  readonly dealer: Dealer;
  readonly assignments: Assignments;
  readonly attempts: Attempts;
  readonly grades: Grades;

  private constructor(
    readonly store: Store,
    settings: ServiceSettings,
  ) {
    const workers = (this.workers = new Workers(settings.searchThreads));
    const lines = (this.lines = new Lines(store.games));
    const scorer = (this.scorer = new Scorer(store, lines));
    store.games.onChange(this.news);

    this.games = new Games(store.games, store.receipts, scorer, settings);
    this.play = new Play(store.games, store.receipts, this.games, lines, scorer);
    this.pictures = new Pictures(lines, workers);
    this.collections = new Collections(store.levels, workers);
    this.solving = new Solving(workers, lines, store.assignments, settings.solver);

    this.tokens = new Tokens(store.people, settings.staffToken);
    this.people = new People(store.people, workers);
    this.dealer = new Dealer(workers);
    this.assignments = new Assignments(
      store,
      this.people,
      new Vetting(this.collections, workers),
      scorer,
      workers,
    );
    this.attempts = new Attempts(store, this.assignments, this.dealer, scorer, settings);
    this.grades = new Grades(store.attempts, this.assignments, this.people, scorer);
  }

  /** Takes charge of `store`, and closes it in the end. */
  static async open(store: Store, settings: ServiceSettings): Promise<Services> {
    const services = new Services(store, settings);
    try {
      await services.collections.installStarter();
      return services;
    } catch (error) {
      await services.close();
      throw error;
    }
  }

  async close(): Promise<void> {
    await this.workers.close();
    await this.store.close();
  }
}
