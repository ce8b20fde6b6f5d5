FROM python:3.13-slim-bookworm

RUN --mount=target=/source \
    cp -r /source /tmp/source \
    && pip install --no-cache-dir --constraint /source/constraints.txt "/tmp/source[all]" \
    && rm -r /tmp/source

# A new named volume takes its owner from the folder that it covers.
RUN useradd --create-home --uid 10001 sensegraph \
    && install --directory --owner sensegraph --group sensegraph --mode 700 /data
USER sensegraph
WORKDIR /home/sensegraph
ENV SENSEGRAPH_HOME=/data PYTHONUNBUFFERED=1

EXPOSE 8501
CMD ["sensegraph", "ui", "--address", "0.0.0.0", "--port", "8501", "--no-browser"]
