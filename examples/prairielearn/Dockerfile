# The grading image. A job has no network, so gridref is installed here, from the gridref-VERSION.tgz
# (made by `npm pack`) beside this file. The base image has Python 3, a C compiler and libcurl.
FROM node:24-bookworm
# For Java, add: RUN apt-get update && apt-get install -y --no-install-recommends default-jdk-headless

# Only root may read gridref, or npm's copy of it: its solver and built-in player would do a student's work.
RUN install -d -m 700 /opt/gridref
WORKDIR /opt/gridref
COPY gridref-*.tgz ./
# SQLite's install script has to run; Swagger UI's, which reports the install, does not.
RUN echo '{"allowScripts": {"better-sqlite3": true, "@scarf/scarf": false}}' >package.json \
 && SCARF_ANALYTICS=false npm install --no-audit --no-fund --cache .npm ./gridref-*.tgz \
 && ln -s /opt/gridref/node_modules/.bin/gridref /usr/local/bin/gridref
