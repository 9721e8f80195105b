# Override: the gateway takes TLS connections only.

services:
  # A private key is usually readable by its owner alone, so root copies it for the gateway.
  prepare-tls:
    image: ${ROOMSIGHT_SERVER_IMAGE:-roomsight-server}
    pull_policy: never
    command: install -o 10001 -m 400 /given/certificate.pem /given/key.pem /tls
    user: root
    read_only: true
    cap_drop: [ALL]
    cap_add: [CHOWN, DAC_OVERRIDE, FOWNER]
    network_mode: none
    healthcheck: { disable: true }
    volumes:
      - tls:/tls
      - type: bind
        source: ${ROOMSIGHT_TLS_CERT:?give the path of the certificate chain, in PEM}
        target: /given/certificate.pem
        read_only: true
      - type: bind
        source: ${ROOMSIGHT_TLS_KEY:?give the path of the private key, in PEM}
        target: /given/key.pem
        read_only: true

  gateway:
    volumes:
      - ./infra/gateway/listen-tls.conf:/etc/gateway/listen.conf:ro
      - tls:/tls:ro
    depends_on:
      prepare-tls: { condition: service_completed_successfully }

volumes:
  tls:
