# Footfall on PostgreSQL and Redis. Put POSTGRES_PASSWORD and HLL_SECRET in .env first: see docs/deploying.md.
services:
  footfall:
    build: .
    restart: unless-stopped
    ports: ['127.0.0.1:3000:3000']
    # Every setting in .env reaches Footfall, except that those below win.
    env_file: .env
    environment:
      HOST: 0.0.0.0
      PORT: '3000'
      FOOTFALL_DATA_DIR: /data
      DATABASE_URL: postgresql://footfall:${POSTGRES_PASSWORD:?put it in .env}@postgres/footfall
      REDIS_URL: redis://redis:6379
      HLL_SECRET: ${HLL_SECRET:?put it in .env}
      FOOTFALL_URL: ${FOOTFALL_URL:-}
      # The port is published on loopback only, so a peer on Docker's network is this machine's own proxy.
      FOOTFALL_TRUST_PROXY: ${FOOTFALL_TRUST_PROXY:-private}
    volumes: ['footfall:/data']
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: footfall
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put it in .env}
    volumes: ['postgres:/var/lib/postgresql/data']
    healthcheck:
      test: ['CMD', 'pg_isready', '-h', '127.0.0.1', '-U', 'footfall']
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    # Any eviction policy drops sketches silently, and only "always" writes an event to disk before it is acknowledged.
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    volumes: ['redis:/data']
    healthcheck:
      test: ['CMD', 'redis-cli', 'ping']
      interval: 5s

volumes:
  footfall:
  postgres:
  redis:
