FROM node:22-bookworm-slim AS build
WORKDIR /source
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
# Packing builds the command, the default data and the site, and leaves out all that is not needed to serve.
RUN npm pack && tar -xzf unmap-*.tgz && cp package-lock.json package/
RUN npm ci --prefix package --omit=dev --ignore-scripts --no-audit --no-fund

FROM node:22-bookworm-slim
# Valhalla brings every library that it needs but this one.
RUN apt-get update && apt-get install -y --no-install-recommends libbsd0 && rm -rf /var/lib/apt/lists/*
COPY --from=build /source/package /app
RUN ln -s /app/bin/unmap.js /usr/local/bin/unmap && install -d -o node -g node -m 700 /data
ENV HOST=0.0.0.0 PORT=3000 UNMAP_DATA_DIR=/data
USER node
WORKDIR /data
VOLUME /data
EXPOSE 3000
HEALTHCHECK --start-period=2m CMD node -e "fetch('http://127.0.0.1:$PORT/health').then(({ ok }) => process.exit(ok ? 0 : 1))"
ENTRYPOINT ["unmap"]
CMD ["start"]
