# Mostrador in production, on one machine. Copy .env.example to .env first; see docs/production.md.
name: mostrador

x-confined: &confined
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local # Rotates by itself.

x-often: &often
  interval: 10s
  timeout: 5s
  retries: 6
  start_period: 60s

x-environment: &environment
  MOSTRADOR_BUSINESS: /business
  MOSTRADOR_HOST: 0.0.0.0
  MOSTRADOR_PORT: "8400"
  MOSTRADOR_PUBLIC_URL: ${MOSTRADOR_PUBLIC_URL:-http://127.0.0.1:${MOSTRADOR_PORT:-8400}}
  MOSTRADOR_API_KEY: ${MOSTRADOR_API_KEY:?set it in .env}
  MOSTRADOR_SECRET_KEY: ${MOSTRADOR_SECRET_KEY:?set it in .env}
  MOSTRADOR_DATABASE_URL: ${MOSTRADOR_DATABASE_URL:-postgresql://mostrador:${STORE_DB_PASSWORD}@store_db:5432/mostrador}
  MOSTRADOR_SMTP_URL: ${MOSTRADOR_SMTP_URL:-smtp://mailpit:1025}
  MOSTRADOR_MAILBOX_URL: ${MOSTRADOR_MAILBOX_URL-http://mailpit:8025}
  MOSTRADOR_TEMPORAL_UI_URL: ${MOSTRADOR_TEMPORAL_UI_URL:-http://127.0.0.1:8233}
  TEMPORAL_ADDRESS: ${TEMPORAL_ADDRESS:-temporal:7233}
  TEMPORAL_DB_PASSWORD: "" # In .env, and not for these containers.

x-mostrador: &mostrador
  <<: *confined
  build: .
  init: true
  env_file: .env # The model, the channels, and the secrets that the business file names.
  stop_grace_period: 40s
  volumes:
    - type: bind
      source: ${MOSTRADOR_BUSINESS:?set it in .env to the folder of your business}
      target: /business
      read_only: true
      bind:
        create_host_path: false
  depends_on:
    store_db:
      condition: service_healthy
    temporal_namespace:
      condition: service_completed_successfully

x-postgres: &postgres
  <<: *confined
  user: postgres
  shm_size: 256mb
  stop_grace_period: 60s
  healthcheck:
    <<: *often
    # Over TCP: on its first start the image runs a passing server that has only a socket.
    test: [CMD-SHELL, pg_isready --host 127.0.0.1 --username "$$POSTGRES_USER"]

x-temporal-job: &temporal-job
  <<: *confined
  image: temporalio/admin-tools:1.31.0
  user: temporal
  restart: on-failure:5
  entrypoint: [/bin/sh, -euc]

services:
  gateway:
    <<: *mostrador
    command: [python, -m, mostrador.gateway]
    environment: *environment
    ports: ["${MOSTRADOR_PORT:-8400}:8400"]
    healthcheck:
      <<: *often
      test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:8400/ready')"]

  worker:
    <<: *mostrador
    command: [python, -m, worker]
    environment:
      <<: *environment
      MOSTRADOR_WORKER_METRICS_PORT: "9464"
    deploy:
      replicas: ${WORKERS:-2}
    healthcheck:
      <<: *often
      test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:9464/metrics')"]

  store_db:
    <<: *postgres
    image: postgres:18.6
    # The details of an error quote the row, and rows hold customers' text.
    command: [postgres, --max_connections=200, --log_error_verbosity=terse]
    environment:
      POSTGRES_USER: mostrador
      POSTGRES_PASSWORD: ${STORE_DB_PASSWORD:?set it in .env}
    volumes: ["store_db:/var/lib/postgresql"]

  mailpit:
    <<: *confined
    image: axllent/mailpit:v1.30.1
    user: nobody
    command: [--database=/var/tmp/mail.db, --max=0, --disable-version-check, --smtp-disable-rdns]
    # A new volume takes its folder's permissions, and this is one that `nobody` may write to.
    volumes: ["mail:/var/tmp"]
    ports: ["127.0.0.1:8025:8025"]
    healthcheck:
      <<: *often
      test: [CMD, /mailpit, readyz]

  temporal_db:
    <<: *postgres
    image: postgres:16.11
    command: [postgres, --max_connections=200]
    environment:
      POSTGRES_USER: temporal
      POSTGRES_PASSWORD: ${TEMPORAL_DB_PASSWORD:?set it in .env}
    volumes: ["temporal_db:/var/lib/postgresql/data"]
    networks: [temporal_storage]

  temporal_schema:
    <<: *temporal-job
    command:
      - |
        migrate() {
          sql="temporal-sql-tool --plugin postgres12 --ep temporal_db -p 5432 -u temporal --db $$1"
          $$sql create
          $$sql setup-schema -v 0.0
          $$sql update-schema -d "/etc/temporal/schema/postgresql/v12/$$2/versioned"
        }
        migrate temporal temporal
        migrate temporal_visibility visibility
    environment:
      SQL_PASSWORD: ${TEMPORAL_DB_PASSWORD:?set it in .env}
    networks: [temporal_storage]
    depends_on:
      temporal_db:
        condition: service_healthy

  temporal:
    <<: *confined
    image: temporalio/server:1.31.0
    user: temporal
    environment:
      DB: postgres12
      POSTGRES_SEEDS: temporal_db
      POSTGRES_USER: temporal
      POSTGRES_PWD: ${TEMPORAL_DB_PASSWORD:?set it in .env}
      BIND_ON_IP: 0.0.0.0
      TEMPORAL_BROADCAST_ADDRESS: 127.0.0.1 # All of its services share this container.
      DYNAMIC_CONFIG_FILE_PATH: /etc/temporal/tuning.yaml
      LOG_LEVEL: warn
    configs:
      - source: temporal_tuning
        target: /etc/temporal/tuning.yaml
    networks: [default, temporal_storage]
    depends_on:
      temporal_schema:
        condition: service_completed_successfully
    healthcheck:
      <<: *often
      test: [CMD, nc, -z, 127.0.0.1, "7233"]

  temporal_namespace:
    <<: *temporal-job
    command:
      - |
        until temporal operator cluster health; do sleep 1; done
        temporal operator namespace describe --namespace "$$TEMPORAL_NAMESPACE" ||
          temporal operator namespace create --namespace "$$TEMPORAL_NAMESPACE" --retention 30d
        # A new namespace takes some seconds to be usable.
        until temporal workflow count; do sleep 1; done
    environment:
      TEMPORAL_ADDRESS: temporal:7233
      TEMPORAL_NAMESPACE: ${TEMPORAL_NAMESPACE:-default}
    depends_on:
      temporal:
        condition: service_healthy

  temporal_ui:
    <<: *confined
    image: temporalio/ui:2.49.1
    user: temporal
    environment:
      TEMPORAL_ADDRESS: temporal:7233
      TEMPORAL_DEFAULT_NAMESPACE: ${TEMPORAL_NAMESPACE:-default}
      TEMPORAL_CODEC_ENDPOINT: ${MOSTRADOR_PAYLOAD_KEYS:+${MOSTRADOR_PUBLIC_URL:-http://127.0.0.1:${MOSTRADOR_PORT:-8400}}/codec}
      TEMPORAL_CODEC_INCLUDE_CREDENTIALS: "true"
    ports: ["127.0.0.1:8233:8080"]
    depends_on:
      temporal:
        condition: service_healthy
    healthcheck:
      <<: *often
      test: [CMD, nc, -z, 127.0.0.1, "8080"]

configs:
  temporal_tuning:
    content: |
      history.transferProcessorMaxPollRPS: [{value: 2000}]
      system.enableActivityEagerExecution: [{value: true}]
      matching.numTaskqueueReadPartitions: [{value: 1}]
      matching.numTaskqueueWritePartitions: [{value: 1}]

networks:
  temporal_storage:
    internal: true

volumes:
  store_db:
  temporal_db:
  mail:
