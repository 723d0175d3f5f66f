# Built by compose.yaml, or from the top of a checkout with: docker build -f docs/deploy/Dockerfile -t tessera .

FROM debian:trixie-slim

# A site on PostgreSQL needs postgresql-client in this list, for its backups.
RUN apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates python3-venv tini \
    && rm -rf /var/lib/apt/lists/*

# Before the code, so that a change to the code alone downloads nothing.
COPY requirements.txt requirements-build.txt /src/
RUN python3 -m venv /opt/tessera \
    && /opt/tessera/bin/pip install --no-cache-dir -r /src/requirements.txt -r /src/requirements-build.txt

COPY . /src/
RUN /opt/tessera/bin/pip install --no-cache-dir --no-build-isolation --no-deps /src

# A new volume takes this folder's owner. The id is fixed, so that a later image can read the same volume.
RUN useradd --uid 10001 --home-dir /var/lib/tessera tessera \
    && install -d -o tessera -g tessera -m 700 /var/lib/tessera
ENV PATH=/opt/tessera/bin:$PATH TESSERA_DATA_DIR=/var/lib/tessera
USER tessera
WORKDIR /var/lib/tessera
VOLUME /var/lib/tessera

EXPOSE 8000
# The start period allows for migrating on a slow machine.
HEALTHCHECK --start-period=5m \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://localhost:8000/healthz')"]
# tini passes signals on, and collects the child processes that have ended.
ENTRYPOINT ["tini", "--", "tessera"]
CMD ["serve", "--host", "0.0.0.0"]
