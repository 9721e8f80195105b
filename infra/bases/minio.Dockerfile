# Stands in for the public Silo image, which takes `server /data`, has curl and is at home in /tmp.
ARG BASE_IMAGE
FROM ${BASE_IMAGE}
RUN apt-get update \
 && apt-get install -y --no-install-recommends curl \
 && rm -rf /var/lib/apt/lists/*
COPY minio /usr/bin/minio
ENV HOME=/tmp
VOLUME /data
ENTRYPOINT ["minio"]
