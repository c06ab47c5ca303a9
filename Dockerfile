FROM python:3.13-slim AS build
RUN python -m venv /opt/threadesk
COPY . /source
RUN /opt/threadesk/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.13-slim
COPY --from=build /opt/threadesk /opt/threadesk
RUN useradd --uid 10001 --create-home threadesk && install -d -o threadesk -m 700 /data
ENV PATH=/opt/threadesk/bin:$PATH THREADESK_HOME=/data THREADESK_CONFIG=/config PORT=3000
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 3000
HEALTHCHECK --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['PORT'])); c.request('GET', '/readyz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["threadesk"]
CMD ["up", "--host", "0.0.0.0"]
