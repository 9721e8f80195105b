#!/bin/sh
# Puts the tools that read Roomsight's exports in the folder $1, for test_consumers.py.
# They pin Transformers and TRL against each other, so each gets an environment of its own,
# and all share one CPU build of torch.
set -eu
folder=$1
conda=$(command -v micromamba || command -v mamba || command -v conda) || {
    echo "The export tests need micromamba, mamba or conda, and will be skipped." >&2
    exit 0
}
base=$folder/torch
test -x "$base/bin/uv" || "$conda" create -q -y -p "$base" --override-channels -c conda-forge \
    python=3.11 pytorch-cpu torchvision torchaudio uv
# uv does not see the shared packages, and would fetch their CUDA builds.
cat > "$folder/overrides.txt" <<END
torch; sys_platform == "never"
torchvision; sys_platform == "never"
torchaudio; sys_platform == "never"
END

install() {
    name=$1
    shift
    "$base/bin/python" -m venv --system-site-packages --without-pip "$folder/$name"
    "$base/bin/uv" pip install -q --compile-bytecode --python "$folder/$name/bin/python" \
        --override "$folder/overrides.txt" "$@"
}

install trl trl==1.20.0 peft pydantic scipy pillow
install llama-factory llamafactory==0.9.5
install ms-swift ms-swift==4.6.0 qwen-vl-utils
# It reaches into a private module that later releases of filelock lack.
install lmms-eval lmms-eval==0.7.3 "filelock<3.21"
# VLMEvalKit's makers publish no package. This is ModelScope's build of it.
install vlmevalkit ms-vlmeval==0.0.20
touch "$folder/.installed"
