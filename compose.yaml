name: unmap

services:
  unmap:
    build: .
    # Any of unmap's settings can go in this file.
    env_file: .env
    environment:
      HOST: 0.0.0.0
      PORT: 3000
      UNMAP_DATA_DIR: /data
      UNMAP_SITE_URL: ${UNMAP_SITE_URL:-http://localhost:3000}
      DATABASE_URL: postgres://unmap@postgres/unmap
      # Apart from the URL, where some characters would need escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?put a password in .env}
    ports:
      # Plain HTTP, for a proxy on this machine.
      - 127.0.0.1:3000:3000
    volumes:
      - data:/data
    depends_on:
      postgres:
        condition: service_healthy
    init: true
    restart: unless-stopped
    # The workers have ten seconds to stop, and then so has the router.
    stop_grace_period: 30s

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: unmap
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put a password in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the image first runs a passing server on its socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=unmap]
      interval: 5s
      start_period: 1m
    shm_size: 256mb
    restart: unless-stopped

volumes:
  data:
  postgres:
