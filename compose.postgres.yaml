# Two processes on PostgreSQL. Put the token and POSTGRES_PASSWORD in .env, and run:
#   docker compose -f compose.postgres.yaml up -d
name: cardhall

x-settings: &settings
  DISCORD_TOKEN: ${DISCORD_TOKEN:?Put the token in .env}
  CARDHALL_DATABASE: /data/cardhall.db
  CARDHALL_DATABASE_URL: postgresql://cardhall@postgres/cardhall
  # Apart from the URL, where some characters would need escaping.
  PGPASSWORD: &password ${POSTGRES_PASSWORD:?Choose a password and put it in .env}
  CARDHALL_SHARD_COUNT: "2"

x-bot: &bot
  build:
    context: .
    args:
      EXTRAS: postgres,metrics
  restart: unless-stopped
  env_file: .env
  depends_on:
    postgres:
      condition: service_healthy

services:
  bot-0:
    <<: *bot
    environment:
      <<: *settings
      CARDHALL_SHARD_IDS: "0"

  bot-1:
    <<: *bot
    environment:
      <<: *settings
      CARDHALL_SHARD_IDS: "1"

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: cardhall
      POSTGRES_PASSWORD: *password
    healthcheck:
      # Over TCP, because the server that sets up a new volume answers on its socket before it is ready.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=cardhall]
      interval: 5s
      retries: 12
    volumes:
      - postgres:/var/lib/postgresql/data

volumes:
  postgres:
