# A cluster on one host, behind Caddy, which gets its own certificate. docs/deployment.md lists the variables.
name: sceneloom

x-sceneloom: &sceneloom
  build:
    context: ../..
    dockerfile: platform/deploy/Dockerfile
  restart: unless-stopped
  init: true
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_started }
  environment:
    SCENELOOM_URL: https://${DOMAIN:?the name at which people reach the site}
    SCENELOOM_SECRET_KEY: ${SCENELOOM_SECRET_KEY:?50 or more random characters}
    DATABASE_URL: postgres://sceneloom:${POSTGRES_PASSWORD:?letters and digits}@postgres/sceneloom
    REDIS_URL: redis://redis/0
    SCENELOOM_S3_BUCKET: ${SCENELOOM_S3_BUCKET:?a private bucket}
    AWS_ACCESS_KEY_ID: ${AWS_ACCESS_KEY_ID:?}
    AWS_SECRET_ACCESS_KEY: ${AWS_SECRET_ACCESS_KEY:?}
    AWS_DEFAULT_REGION: ${AWS_DEFAULT_REGION:-us-east-1}
    AWS_ENDPOINT_URL:
    # Only Caddy can reach the web processes, so its word on a client's address is good.
    FORWARDED_ALLOW_IPS: "*"

services:
  web:
    <<: *sceneloom
    command: [serve, --host, 0.0.0.0, --no-workers]
    deploy: { replicas: 2 }
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz')"]
      interval: 15s
  quick-worker:
    <<: *sceneloom
    command: [worker, --queue, quick]
  long-worker:
    <<: *sceneloom
    command: [worker, --queue, long]
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: sceneloom
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, sceneloom]
      interval: 5s
  redis:
    image: redis:7
    restart: unless-stopped
    # Nothing in Redis needs to survive: jobs are rows in PostgreSQL.
    command: [redis-server, --save, ""]
  proxy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN}
    ports: ["80:80", "443:443"]
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, certificates:/data]

volumes:
  postgres:
  certificates:
