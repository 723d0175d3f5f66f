# Settings go in a file named .env, beside this one. Put a value that holds $ in single quotes.
#
# On the internet, behind Caddy or nginx on this machine:
#     TESSERA_BASE_URL=https://games.example.org
#
# On a home network, with this machine's address:
#     TESSERA_BASE_URL=http://192.168.1.5:8000
#     PUBLISH_ON=0.0.0.0
#
# To copy the backups out of the volume:
#     docker compose cp tessera:/var/lib/tessera/backups ~/tessera-backups
#
# To restore one, which needs the site to be stopped:
#     docker compose stop
#     docker compose run --rm tessera restore /var/lib/tessera/backups/NAME
#     docker compose start
#
# For a downloaded one, the middle line is:
#     docker compose run --rm -v ~/NAME.zip:/backup.zip:ro tessera restore /backup.zip
#
# For backups on another disk, add its folder under `volumes`, let uid 10001 write to it, and set TESSERA_BACKUP_DIR.

name: tessera

services:
  tessera:
    build:
      context: ../..
      dockerfile: docs/deploy/Dockerfile
    env_file: .env
    environment:
      # Without it, links would name the container's own address, which nobody can open.
      TESSERA_BASE_URL: ${TESSERA_BASE_URL:?Put the address of the site in docs/deploy/.env}
    ports:
      # Only this machine can connect. An https site trusts its proxy's headers, so it must stay that way, and
      # Docker opens a published port whatever the firewall says. Set PUBLISH_ON only for http on a home network.
      - "${PUBLISH_ON:-127.0.0.1}:8000:8000"
    volumes:
      - data:/var/lib/tessera
    restart: unless-stopped
    # Finishing the work in progress takes up to 25 seconds.
    stop_grace_period: 35s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
