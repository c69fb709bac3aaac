FROM python:3.12-slim

# Such as postgres,metrics
ARG EXTRAS=""

COPY pyproject.toml constraints.txt README.md hatch_build.py /source/
COPY bot /source/bot
COPY games /source/games
RUN pip install --no-cache-dir --constraint /source/constraints.txt "/source${EXTRAS:+[$EXTRAS]}" \
    && rm -r /source \
    && useradd --no-create-home --uid 10001 cardhall \
    && install --directory --owner cardhall /data

USER cardhall
WORKDIR /data
ENV CARDHALL_DATABASE=/data/cardhall.db PYTHONUNBUFFERED=1
VOLUME /data
HEALTHCHECK --interval=30s --start-period=2m CMD ["cardhall", "health"]
CMD ["cardhall", "run"]
