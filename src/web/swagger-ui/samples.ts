import type { Immutable, Plugin, System } from './system.js';

interface MediaTypeProps {
  readonly className?: string;
  readonly contentTypes: Immutable<string[]>;
}

/** Keeps the samples of requests and answers from misleading. */
export function samples({ React }: System): Plugin {
  const h = React.createElement;
  return {
    wrapComponents: {
      // With no language given, Swagger UI guesses one, and takes a board's walls for comments.
      HighlightCode: (Original) => (props: { language?: string | null; children: string }) =>
        props.language ? h(Original, props) : h('pre', { className: 'plain' }, props.children),

      // `format` chooses an answer's type, and `Accept` does not, so the types are only listed.
      response: (Original) => (props: object) => h(Original, { ...props, controlsAcceptHeader: false }),
      contentType: (Original) => (props: MediaTypeProps) =>
        props.className === 'body-param-content-type'
          ? h(Original, props)
          : h(
              'div',
              null,
              h('code', null, props.contentTypes.toJS().join(', ')),
              // It picks the first type's sample as it mounts.
              h('div', { hidden: true }, h(Original, props)),
            ),
    },
  };
}
