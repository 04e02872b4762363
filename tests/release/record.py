"""Records a release in its folder here: record.py FOLDER PROGRAM, with its package importable."""

import json
import pickle
import sys
import tempfile
from pathlib import Path

from observing import answers_of, objects_to_store, outcome_of, python_surface

folder, program = (Path(argument).resolve() for argument in sys.argv[1:])
with tempfile.TemporaryDirectory() as scratch:
    commands = {
        line: outcome_of(program, line, folder / "inputs", Path(scratch) / str(number))
        for number, line in enumerate((folder / "commands.txt").read_text().splitlines())
    }
stored = objects_to_store()
for protocol in (2, pickle.HIGHEST_PROTOCOL):
    (folder / f"protocol-{protocol}.pickle").write_bytes(pickle.dumps(stored, protocol))
answers = {name: answers_of(value) for name, value in stored.items()}
for name, record in {"commands": commands, "python": python_surface(), "pickles": answers}.items():
    lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in record.items()]
    (folder / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
