# One server on SQLite. docs/deploy.md explains the variables, which go in docker/.env.
#   docker compose -f docker/compose.yaml up -d                    http://localhost:8080
#   DOMAIN=maze.example.org docker compose -f docker/compose.yaml --profile https up -d
name: mazecast

x-unattended: &unattended
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits:
    nofile: 65536
  logging:
    driver: local # rotates

services:
  mazecast:
    <<: *unattended
    build:
      context: ..
      dockerfile: docker/Dockerfile
    env_file:
      - path: .env
        required: false
    environment:
      MAZECAST_PUBLIC_URL: ${MAZECAST_PUBLIC_URL:-${DOMAIN:+https://${DOMAIN}}}
      MAZECAST_TRUSTED_PROXIES: ${MAZECAST_TRUSTED_PROXIES:-${DOMAIN:+1}}
    ports:
      - ${LISTEN:-127.0.0.1:8080}:8080
    volumes:
      - data:/data
    tmpfs: [/tmp]
    mem_limit: ${MEMORY:-4g} # the server reads it, and sets its limits to fit
    stop_grace_period: 20s

  # Gets and renews a certificate for DOMAIN by itself.
  caddy:
    <<: *unattended
    profiles: [https]
    image: docker.io/library/caddy:2
    cap_add: [NET_BIND_SERVICE]
    environment:
      DOMAIN: ${DOMAIN:-localhost}
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    tmpfs: [/config]
    depends_on: [mazecast]

volumes:
  data:
  certificates:
