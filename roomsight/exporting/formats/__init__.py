"""One writer for each format."""

from roomsight.exporting.formats import (
    hub,
    image_edit,
    llama_factory,
    lmms_eval,
    ms_swift,
    parquet,
    provise,
    qwen_vl,
    trl,
    vlmevalkit,
)

BUILT_IN = (
    hub.FORMAT,
    parquet.FORMAT,
    llama_factory.FORMAT,
    ms_swift.FORMAT,
    trl.FORMAT,
    qwen_vl.FORMAT,
    lmms_eval.FORMAT,
    vlmevalkit.FORMAT,
    provise.FORMAT,
    image_edit.FORMAT,
)
