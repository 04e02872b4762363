"""Records a release in its folder here: record.py FOLDER PROGRAM, with its package importable."""

import contextlib
import json
import pickle
import shutil
import sys
import tempfile
from pathlib import Path

import numpy as np
from observing import answers_of, objects_to_store, outcome_of, python_surface, stored_field

import lowroad

STORED_JOBS = {
    "finished": {"moves": 8, "cell_size": 2},
    "stopped": {"moves": 4, "turn_cost": 3},
    "counted": {"moves": 4, "cell_size": 2, "model": "cells"},
}


def record_store(name, keywords, folder):
    with tempfile.TemporaryDirectory() as scratch:
        last = 0.3 if name == "stopped" else 2
        with contextlib.suppress(lowroad.Cancelled):
            stored_field(scratch, threads=1, progress=lambda share: share < last, **keywords)
        shutil.make_archive(str(folder / f"store-{name}"), "zip", scratch)
        field = stored_field(scratch, **keywords)
        return {"keywords": keywords} | {
            part: np.asarray(getattr(field, part)).tolist() for part in ("totals", "nearest")
        }


folder, program = (Path(argument).resolve() for argument in sys.argv[1:])
with tempfile.TemporaryDirectory() as scratch:
    commands = {
        line: outcome_of(program, line, folder / "inputs", Path(scratch) / str(number))
        for number, line in enumerate((folder / "commands.txt").read_text().splitlines())
    }
stored = objects_to_store()
for protocol in (2, pickle.HIGHEST_PROTOCOL):
    (folder / f"protocol-{protocol}.pickle").write_bytes(pickle.dumps(stored, protocol))
answers = {name: answers_of(value) for name, value in pickle.loads(pickle.dumps(stored)).items()}
stores = {name: record_store(name, keywords, folder) for name, keywords in STORED_JOBS.items()}
records = {"commands": commands, "python": python_surface(), "pickles": answers, "stores": stores}
for name, record in records.items():
    lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in record.items()]
    (folder / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
