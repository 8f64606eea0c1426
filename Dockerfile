FROM python:3.11.14-slim-trixie AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/mostrador \
    && /opt/mostrador/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11.14-slim-trixie
COPY --from=build /opt/mostrador /opt/mostrador
RUN useradd --uid 1000 --create-home mostrador
USER 1000
WORKDIR /home/mostrador
ENV PATH=/opt/mostrador/bin:$PATH PYTHONUNBUFFERED=1 MOSTRADOR_HOST=0.0.0.0
EXPOSE 8400
CMD ["python", "-m", "mostrador.gateway"]
