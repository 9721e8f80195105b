#!/bin/sh
# Submit a job to a stack and watch it to its end. grpcurl learns the messages by reflection.
#
#     examples/grpcurl.sh [HOST:PORT]
#
# If the stack has a token, put it in ROOMSIGHT_TOKEN.
set -eu
server=${1:-localhost:50051}
export ROOMSIGHT_TOKEN="${ROOMSIGHT_TOKEN:-none}"

call() {
    # grpcurl fills in the variable itself, which keeps the token out of the process list.
    grpcurl -plaintext -expand-headers -H 'authorization: Bearer ${ROOMSIGHT_TOKEN}' \
        -d "$2" "$server" "roomsight.v1.JobService/$1"
}

job=$(call SubmitJob '{"generate": {"houses": 1, "items": 10, "capture": {"frames": 12}}}')
id=$(printf '%s\n' "$job" | sed -n 's/^ *"id": "\(.*\)",$/\1/p')
call WatchJob "{\"id\": \"$id\"}"
echo "Fetch it with: roomsight jobs download $id --out out/from-grpcurl --server $server" >&2
