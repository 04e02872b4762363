"""A GDAL that is there but cannot serve is never called missing."""

import resource
import subprocess

import pytest

pytestmark = pytest.mark.unix


def complaint(lowroad, **options):
    return lowroad("solve -", b"II*\0", status=2, **options).err


def build(library, source, *flags):
    command = ["cc", "-shared", "-fPIC", "-xc", "-", "-o", library, *flags]
    subprocess.run(command, input=source, text=True, check=True)


def test_one_that_is_too_old_is_named_with_its_release(lowroad, monkeypatch):
    build("old.so", 'char* GDALVersionInfo(char* of) { return *of == 86 ? "3030300" : "3.3.3"; }')
    monkeypatch.setenv("LOWROAD_GDAL", "./old.so")
    assert "needs GDAL 3.4 or later, but ./old.so is 3.3.3" in complaint(lowroad)


@pytest.mark.parametrize("name", ["./libbroken.so", "libbroken.so"])
def test_one_that_lacks_a_library_names_that(lowroad, monkeypatch, tmp_path, name):
    build("libgone.so", "int gone;")
    build("libbroken.so", "extern int gone; int* use = &gone;", "-L.", "-lgone")
    (tmp_path / "libgone.so").unlink()
    monkeypatch.setenv("LD_LIBRARY_PATH", str(tmp_path))
    monkeypatch.setenv("LOWROAD_GDAL", name)
    assert "is installed but cannot be loaded (libgone.so" in complaint(lowroad)
    (tmp_path / "libbroken.so").unlink()
    assert "was not found" in complaint(lowroad)


@pytest.mark.usefixtures("unsanitized", "gdal")
@pytest.mark.parametrize("megabytes", [30, 60, 90])
def test_one_that_does_not_fit_names_the_limit(lowroad, megabytes):
    limit = (megabytes << 20,) * 2
    message = complaint(lowroad, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, limit))
    assert "is installed" in message and "ulimit -v" in message
