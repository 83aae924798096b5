# Stand-ins for the public images, from Debian's packages. The context holds an archive of each
# Debian release, the host's CA bundle and the host's Node.js; scripts/test-containers.sh gathers them.
FROM scratch AS base
ARG RELEASE
ADD $RELEASE.tar /
# Where images cannot be pulled, packages tend to come through a proxy with a CA of its own.
COPY host.crt /etc/host.crt
ENV PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin \
    PIP_CERT=/etc/host.crt CARGO_HTTP_CAINFO=/etc/host.crt GIT_SSL_CAINFO=/etc/host.crt \
    NODE_EXTRA_CA_CERTS=/etc/host.crt

FROM base AS node
COPY node /usr/local/bin/node
COPY npm /usr/local/lib/npm
RUN ln -s ../lib/npm/bin/npm-cli.js /usr/local/bin/npm

FROM base AS redis
RUN apt-get update && apt-get install -y --no-install-recommends redis-server

# The release's own major version: 15 in bookworm, 17 in trixie.
FROM base AS postgres
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends postgresql \
    && ln -s /usr/lib/postgresql/*/bin /postgres-bin
COPY postgres.sh /postgres.sh
ENV PATH=/postgres-bin:$PATH PGDATA=/var/lib/postgresql/data
STOPSIGNAL SIGINT
CMD ["bash", "/postgres.sh"]
