# One process on SQLite. Put the token in .env, and run: docker compose up -d
name: cardhall

services:
  bot:
    build:
      context: .
      args:
        EXTRAS: metrics
    restart: unless-stopped
    env_file: .env
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Put the token in .env}
      # Whatever .env says, because a file anywhere else would go with the container.
      CARDHALL_DATABASE: /data/cardhall.db
    volumes:
      - data:/data

volumes:
  data:
