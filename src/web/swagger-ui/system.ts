// The parts of Swagger UI's plug-in API that this folder uses. Its bundle ships no types, and brings its own React.

declare const ELEMENT: unique symbol;
declare const CONTEXT: unique symbol;

export type Rendered = { readonly [ELEMENT]: true } | string | false | null | undefined;
export type Component<Props = object> = (props: Props) => Rendered;

interface Context<Value> {
  readonly [CONTEXT]: Value;
  readonly Provider: Component<{ value: Value }>;
}

interface React {
  readonly Fragment: Component;
  readonly createElement: <Props>(
    type: string | Component<Props>,
    props: Props | null,
    ...children: Rendered[]
  ) => Rendered;
  readonly createContext: <Value>(initial: Value) => Context<Value>;
  readonly useContext: <Value>(context: Context<Value>) => Value;
  readonly useEffect: (effect: () => () => void, dependencies: unknown[]) => void;
  readonly useState: <State>() => [State | undefined, (state: State) => void];
  readonly useSyncExternalStore: <Value>(
    subscribe: (listener: () => void) => () => void,
    read: () => Value,
  ) => Value;
}

/** A map or a list from Immutable.js. */
export interface Immutable<Plain> {
  toJS(): Plain;
}

export interface Operation {
  readonly security: readonly object[];
  readonly 'x-roles'?: readonly string[];
}

interface Components {
  HighlightCode: Component<{ language: string; canCopy: boolean }>;
  LockIcon: Component;
  UnlockIcon: Component;
}

export interface System {
  readonly React: React;
  readonly getComponent: <Name extends keyof Components>(
    name: Name,
    isConnected?: boolean,
  ) => Components[Name];
  readonly specSelectors: {
    specJson(): { getIn(path: Iterable<string>): Immutable<Operation> };
    url(): string;
  };
  readonly specActions: { updateUrl(url: string): void; download(url: string): void };
  readonly layoutActions: { show(key: string[], isShown: boolean): void };
}

export type Wrapper = (original: Component) => Component<never>;

export interface Plugin {
  /** These replace Swagger UI's components of the same names. */
  readonly components?: Record<string, Component<never>>;
  readonly wrapComponents?: Record<string, Wrapper>;
  readonly statePlugins?: object;
  readonly afterLoad?: (system: System) => void;
}

/** What Swagger UI is about to pass to `fetch`. */
export interface OutgoingRequest extends RequestInit {
  headers: Record<string, string>;
  /** Whether it is for the OpenAPI file. */
  loadSpec?: boolean;
  userFetch?: (url: string, init: RequestInit) => Promise<Response>;
  responseInterceptor?: (response: object) => object;
}

declare global {
  function SwaggerUIBundle(options: {
    [option: string]: unknown;
    plugins: ((system: System) => Plugin)[];
    requestInterceptor: (request: OutgoingRequest) => OutgoingRequest;
  }): void;
}
