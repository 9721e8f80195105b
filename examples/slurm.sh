#!/bin/bash
# One job across a Slurm allocation, with no containers. Its arguments go to `roomsight generate`:
#
#     sbatch examples/slurm.sh --houses 2000 --items 200000 --out out/large
#
# It needs `roomsight[stack]` and redis-server on the PATH, and a folder that every node sees.
# If the allocation ends early, submit it again: finished steps are kept in STORE.
#
#SBATCH --nodes=4
#SBATCH --ntasks-per-node=1
#SBATCH --cpus-per-task=32
#SBATCH --mem-per-cpu=1G
#SBATCH --time=04:00:00
set -euo pipefail
trap 'kill $(jobs -p) 2>/dev/null; wait' EXIT

redis_port=${REDIS_PORT:-6379}
secret() { od -An -N16 -tx1 /dev/urandom | tr -d ' \n'; }
ROOMSIGHT_REDIS_PASSWORD=$(secret)
ROOMSIGHT_TOKEN=$(secret) # Other users of the node can reach its loopback too.
export ROOMSIGHT_REDIS_PASSWORD ROOMSIGHT_TOKEN
export ROOMSIGHT_STORE=${STORE:-$PWD/roomsight-store}
export ROOMSIGHT_REDIS_URL=redis://$SLURMD_NODENAME:$redis_port/0
export ROOMSIGHT_LISTEN=127.0.0.1:${API_PORT:-50051}

# A store takes one `serve` at a time, and that one carries on every unfinished job in it.
mkdir -p "$ROOMSIGHT_STORE"
exec 9>"$ROOMSIGHT_STORE/.lock"
flock -n 9 || { echo "Another allocation is using $ROOMSIGHT_STORE; set STORE." >&2; exit 2; }

# Redis holds nothing that cannot be rebuilt, so it need not save.
redis-server - <<CONFIG &
bind ${REDIS_BIND:-0.0.0.0}
port $redis_port
requirepass $ROOMSIGHT_REDIS_PASSWORD
maxmemory-policy noeviction
save ""
CONFIG
roomsight serve all &
srun roomsight worker sim &

for _ in $(seq 15); do # Each try waits several seconds for the server to start.
    roomsight jobs --server "$ROOMSIGHT_LISTEN" >/dev/null && break
done
roomsight generate --server "$ROOMSIGHT_LISTEN" "$@"
