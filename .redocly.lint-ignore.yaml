openapi/openapi.json:
  no-invalid-media-type-examples:
    # An added game's kind is listed only by a server that has loaded it.
    - '#/paths/~1v1~1{kind}~1games/post/responses/201/content/application~1json/example/kind'
