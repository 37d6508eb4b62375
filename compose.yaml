# PostgreSQL, Redis, a gateway and two workers. See docs/operating.md.
name: inkroom

x-inkroom: &inkroom
  build: .
  env_file: .env
  environment: &environment
    INKROOM_HOME: /data
    INKROOM_HOST: 0.0.0.0
    INKROOM_PORT: "8700"
    INKROOM_DATABASE_URL: postgresql://inkroom:${POSTGRES_PASSWORD:?put it in .env}@postgres:5432/inkroom
    INKROOM_REDIS_URL: redis://:${REDIS_PASSWORD:?put it in .env}@redis:6379/0
    INKROOM_LOG__FORMAT: ${INKROOM_LOG__FORMAT:-json}
  volumes:
    - data:/data
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy
  init: true
  restart: unless-stopped
  stop_grace_period: 60s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  gateway:
    <<: *inkroom
    command: [serve]
    environment:
      <<: *environment
      INKROOM_WORKERS: "0"
    ports:
      - ${PUBLISH_AT:-127.0.0.1:8700}:8700

  worker:
    <<: *inkroom
    command: [worker]
    deploy:
      replicas: 2
    # It listens on no port. The gateway's inkroom_workers gauge counts those that are alive.
    healthcheck:
      disable: true

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: inkroom
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put it in .env}
    # Each Inkroom process may open 30.
    command: [postgres, -c, max_connections=200]
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that sets a new database up listens on a socket alone.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, inkroom]
      interval: 5s
      retries: 12
    restart: unless-stopped

  redis:
    image: redis:7.2
    # It holds only wake-ups, so nothing is saved.
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?put it in .env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?put it in .env}
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s
      retries: 12
    restart: unless-stopped

volumes:
  data:
  postgres:
