# docker compose up                              one instance, at http://127.0.0.1:8080
# docker compose --profile cluster up haproxy    three behind HAProxy, at http://127.0.0.1:8081
#
# Add --scale replica=N for another number. PUBLISH_ON=0.0.0.0 opens the port to other machines.

name: gridsolve

x-confined: &confined
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  logging:
    driver: json-file
    options: { max-size: 10m, max-file: "3" }

# The service sizes its workers and its memory cap to these limits.
x-instance: &instance
  <<: *confined
  build: .
  cpus: ${CPUS:-2}
  mem_limit: ${MEMORY:-1g}
  stop_grace_period: 15s

services:
  gridsolve:
    <<: *instance
    ports: ["${PUBLISH_ON:-127.0.0.1}:8080:8080"]

  replica:
    <<: *instance
    profiles: [cluster]
    deploy: { replicas: 3 }
    environment:
      GRIDSOLVE_DRAIN_DELAY_MS: "2000"

  haproxy:
    <<: *confined
    profiles: [cluster]
    image: haproxy:2.6
    mem_limit: 1g
    depends_on: [replica]
    volumes: ["./server/deploy/haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro"]
    ports: ["${PUBLISH_ON:-127.0.0.1}:8081:8080"]
