# The full image has the compiler that SQLite needs where no prebuilt binary fits.
FROM node:24-bookworm AS build
WORKDIR /app
# The packages have a layer of their own, so that a change to the source does not compile SQLite again.
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts && npm rebuild better-sqlite3
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:24-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/assets assets
COPY --from=build /app/docs docs
COPY --from=build /app/examples examples
COPY --from=build /app/migrations migrations
COPY --from=build /app/openapi openapi
RUN ln -s /app/dist/app/main.js /usr/local/bin/gridref && mkdir /data && chown node:node /data

ENV NODE_ENV=production GRIDREF_HOST=0.0.0.0 PORT=3000 GRIDREF_DB=/data/gridref.db
USER node
# Staff commands write their files, such as a roster's tokens, to the current folder.
WORKDIR /data
VOLUME /data
EXPOSE 3000
HEALTHCHECK --interval=15s --timeout=5s --start-period=10s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/readyz`).then((r) => process.exit(r.ok ? 0 : 1))"]
CMD ["gridref", "serve"]
