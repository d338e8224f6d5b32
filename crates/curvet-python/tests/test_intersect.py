"""The example, as a user runs it."""

import subprocess
import sys

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from distributed import LocalCluster

FIRST = "name,email\nAda,ada@example.com\nZoë,zoë@example.com\nBob,bob@example.com\nAda again,ada@example.com\nNone,\n"
SECOND = "email\nzoe\u0308@example.com\n ada@example.com \n\nBOB@example.com\neve@example.com\n"
MATCHES = "name,email\nAda,ada@example.com\nZoë,zoë@example.com\nAda again,ada@example.com\n"


@pytest.fixture
def run(root, tmp_path):
    def run(first, second=SECOND, *flags, columns=("--column", "email")):
        for name, content in ("first", first), ("second", second):
            if isinstance(content, pa.Table):
                pq.write_table(content, tmp_path / name)
            else:
                (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        command = [sys.executable, root / "examples/intersect", "first", "second", *columns, *flags]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=300)

    return run


def test_it_prints_the_matching_rows_and_says_what_it_did(run):
    result = run(FIRST)
    assert (result.returncode, result.stdout) == (0, MATCHES)
    for fact in (
        "5 rows, 1 skipped as empty, 3 distinct",
        "trimmed, in Unicode's NFC, and case-sensitive",
        "2 identifiers",
    ):
        assert fact in result.stderr
    assert run(FIRST, SECOND, "--count", "--fold-case").stdout == "3\n"


@pytest.mark.parametrize(
    "file",
    [
        FIRST.replace(",", ";").replace("\n", "\r\n").encode("windows-1252"),
        FIRST.replace(",", "\t").encode("utf-16"),
        FIRST.replace(",", "|").replace("\n", "\r").encode("utf-16-be"),
        '\ufeffEmail\nsep=,\n"Exported, in haste\n\n' + FIRST + ",\n" + "name,email\n",
        FIRST.replace("Ada,ada@example.com", '"Ada", "ada@example.com",,'),
        pa.table(
            dict(
                zip(
                    ["name", "email"],
                    zip(*(row.split(",") for row in FIRST.splitlines()[1:]), strict=True),
                    strict=True,
                )
            )
        ),
    ],
)
def test_a_file_is_read_as_people_save_it(run, file):
    assert run(file).stdout == MATCHES


def test_cells_are_text_and_compound_keys_keep_their_parts(run):
    first, second = "007,a\n7,a\n1,23\n5,\n", pa.table({"id": [7, 12, 5], "kind": ["a", "3", None]})
    columns = "--no-header --column 1 --column 2 --second-column id --second-column kind"
    result = run(first, second, columns=columns.split())
    assert result.stdout == "7,a\n" and "without leading zeros" in result.stderr
    assert run("email\n", SECOND).stdout == "email\n"


@pytest.mark.parametrize(
    "file, flags, cause",
    [
        ("", [], "first: it is empty"),
        ("name,mail\n", [], "names 'email'"),
        ("email,Email\n", [], "2 columns are named"),
        (FIRST + "Doe, J,j@example.com\n", [], "line 7: it has 3 cells"),
        (FIRST + '"unclosed\n', [], "line 7"),
        (b"email\n\x81\n", [], "--encoding"),
        (FIRST, ["--encoding", "hex"], "no encoding"),
        (b"PK\x03\x04", [], "save it as CSV"),
        (b"PAR1 and no more", [], "first: "),
        (pa.table({"email": [1.0]}), [], "holds double"),
        (FIRST, ["--column", "name", "--second-column", "email"], "number of columns"),
        (FIRST, ["--no-header"], "a number from 1 to 2"),
        (FIRST, ["--scheduler", "tcp://127.0.0.1:1", "--second-scheduler", "tcp://127.0.0.1:1"], "share a cluster"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(run, file, flags, cause):
    result = run(file, SECOND, *flags)
    assert result.returncode and not result.stdout and cause in result.stderr and "Traceback" not in result.stderr


def test_a_cluster_of_two_workers_gives_the_same_rows(run):
    first, second = (
        "email\n" + "".join(f"{n}@example.com\n" for n in span) for span in (range(33_000), range(0, 10**5, 997))
    )
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster,
        cluster.get_client() as client,
    ):
        result = run(first, second, "--scheduler", cluster.scheduler_address)
        tasks = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert result.stdout == "email\n" + "".join(f"{n}@example.com\n" for n in range(0, 33_000, 997))
    # Two chunks of the first party's own, and one of the second's.
    assert len(tasks) == 2 and sum(tasks.values()) == 3
