# Unbuilt: no container engine has run this file. Set both passwords in the environment, then: docker compose up
services:
  penstock:
    build: {context: .., dockerfile: deploy/Dockerfile}
    ports: ["127.0.0.1:8080:8080"]
    environment:
      PENSTOCK_ADMIN_PASSWORD: ${PENSTOCK_ADMIN_PASSWORD:?}
      PENSTOCK_REPOSITORY_URL: jdbc:postgresql://postgres/penstock
      PENSTOCK_REPOSITORY_USER: penstock
      PENSTOCK_REPOSITORY_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: [home:/var/lib/penstock]
    depends_on:
      postgres: {condition: service_healthy}
    stop_grace_period: 2m
  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: penstock
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: [repository:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, penstock]
      interval: 2s
      retries: 30
volumes:
  home:
  repository:
