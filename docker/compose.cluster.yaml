# Two servers on PostgreSQL behind nginx. docs/deploy.md explains the variables.
#   echo "POSTGRES_PASSWORD=$(openssl rand -hex 16)" >> docker/.env
#   docker compose -f docker/compose.cluster.yaml up -d            http://localhost:8080
name: mazecast-cluster

x-unattended: &unattended
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  ulimits:
    nofile: 65536
  logging:
    driver: local # rotates

x-server: &server
  <<: *unattended
  build:
    context: ..
    dockerfile: docker/Dockerfile
  env_file:
    - path: .env
      required: false
  environment:
    MAZECAST_DATABASE: postgres://mazecast@postgres/mazecast
    MAZECAST_TRUSTED_PROXIES: ${MAZECAST_TRUSTED_PROXIES:-1}
    PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in docker/.env}
  read_only: true
  cap_drop: [ALL]
  mem_limit: ${MEMORY:-4g} # the server reads it, and sets its limits to fit
  stop_grace_period: 20s
  depends_on:
    postgres:
      condition: service_healthy

services:
  server-1: *server
  server-2: *server

  postgres:
    <<: *unattended
    image: docker.io/library/postgres:15
    environment:
      POSTGRES_USER: mazecast
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in docker/.env}
    volumes:
      - data:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which it opens only once its first set-up is done.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=mazecast]
      interval: 2s
      retries: 30

  nginx:
    <<: *unattended
    image: docker.io/library/nginx:stable
    command: [nginx, -c, /etc/mazecast/nginx.conf]
    ports:
      - ${LISTEN:-127.0.0.1:8080}:8080
    volumes:
      - ./nginx/nginx.conf:/etc/mazecast/nginx.conf:ro
      - ./nginx/${SITE:-http}.conf:/etc/mazecast/site.conf:ro
      - ./certificates:/etc/mazecast/certificates:ro
    # nginx looks up the servers' addresses only when it starts.
    depends_on:
      server-1: { condition: service_started, restart: true }
      server-2: { condition: service_started, restart: true }

volumes:
  data:
