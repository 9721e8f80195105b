# A sim worker with habitat-sim's official build, in a conda environment of its own.
ARG WORKER_IMAGE=roomsight-sim-worker

FROM mambaorg/micromamba:2 AS engine
ARG HABITAT="python=3.9 habitat-sim=0.3.3"
USER root
RUN micromamba create -y -q -p /opt/habitat -c conda-forge -c aihabitat ${HABITAT} headless withbullet

FROM ${WORKER_IMAGE} AS worker
USER root
RUN apt-get update \
 && apt-get install -y --no-install-recommends libopengl0 \
 && rm -rf /var/lib/apt/lists/* \
 && printf '{"file_format_version": "1.0.0", "ICD": {"library_path": "libEGL_nvidia.so.0"}}\n' \
    > /usr/share/glvnd/egl_vendor.d/10_nvidia.json
COPY --from=engine /opt/habitat /opt/habitat
ENV ROOMSIGHT_HABITAT_PYTHON=/opt/habitat/bin/python
USER 10001:10001
