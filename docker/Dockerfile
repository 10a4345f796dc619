# From the repository's root: docker build -f docker/Dockerfile -t mazecast .
ARG BASE_IMAGE=docker.io/library/debian:bookworm-slim

FROM ${BASE_IMAGE} AS build
WORKDIR /source
COPY .make/needs.sh .make/
RUN .make/needs.sh install build
COPY . .
RUN make -j"$(nproc)" install PREFIX=/usr/local DESTDIR=/staged && strip /staged/usr/local/bin/*
# The packages that own the libraries linked, whatever this release of Debian or Ubuntu calls them.
RUN objdump -p /staged/usr/local/bin/* | awk '$1 == "NEEDED" { print "*/" $2 }' | sort -u \
    | xargs dpkg-query --search | grep -v '^diversion' | cut -d: -f1 | sort -u > /staged/packages \
    && .make/needs.sh packages fonts >> /staged/packages

FROM ${BASE_IMAGE}
COPY --from=build /staged/packages /tmp/packages
RUN apt-get update -qq \
    && DEBIAN_FRONTEND=noninteractive xargs apt-get install -y -qq --no-install-recommends \
        ca-certificates < /tmp/packages \
    && rm -rf /var/lib/apt/lists/* /tmp/packages \
    && useradd --uid 10001 --user-group --home-dir /data --shell /usr/sbin/nologin mazecast \
    && install -d -o mazecast -g mazecast /data
COPY --from=build /staged/usr/local/bin/ /usr/local/bin/

USER 10001:10001
WORKDIR /data
VOLUME /data
ENV MAZECAST_HOST=0.0.0.0 MAZECAST_PORT=8080 MAZECAST_DATABASE=/data/mazecast.db
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s CMD ["mazecast-server", "--health-check"]
ENTRYPOINT ["mazecast-server"]
