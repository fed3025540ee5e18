# The full image has the compiler that the SQLite driver needs where no prebuilt binary fits.
FROM node:24-bookworm AS build
WORKDIR /app
COPY . .
RUN npm run prepare && npm prune --omit=dev --ignore-scripts

FROM node:24-bookworm-slim
ENV HOST=0.0.0.0 FOOTFALL_DATA_DIR=/data MALLOC_ARENA_MAX=1 NODE_OPTIONS=--v8-pool-size=1
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/.next .next
COPY --from=build /app/dist dist
COPY --from=build /app/docs docs
RUN chmod +x dist/footfall.js && ln -s /app/dist/footfall.js /usr/local/bin/footfall && install -d -o node -g node /data
USER node
VOLUME /data
EXPOSE 3000
HEALTHCHECK CMD node -e "fetch('http://127.0.0.1:' + (process.env.PORT || 3000) + '/api/health').then((r) => process.exit(r.ok ? 0 : 1))"
CMD ["footfall", "start"]
