"""Prints the rows of FIRST whose identifier is also in SECOND, by private set intersection.

It plays both parties. What passes between them in protocol.py is all that two real ones would send.
"""

import argparse
import csv
import os
import sys
from contextlib import ExitStack
from pathlib import Path

import identifiers
import protocol
import tables
import workers


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="intersect", description=__doc__)
    add = parser.add_argument
    add("first", type=Path, help="the CSV or Parquet file of the party that learns the result")
    add("second", type=Path, help="that of the other party")
    add("--column", action="append", required=True, help="the identifier's column; repeat it for a compound key")
    add("--second-column", action="append", help="the same in the second file, if it differs")
    add("--no-header", action="store_true", help="the CSV files have no header: columns are numbers, from 1")
    add("--encoding", help="that of the CSV files (default: UTF-8, UTF-16 or Windows-1252, by their content)")
    add("--fold-case", action="store_true", help="match identifiers that differ only in case")
    add("--count", action="store_true", help="learn only how many identifiers match")
    add("--scheduler", metavar="ADDRESS", help="a Dask cluster for the first party, which sees its secret and rows")
    add("--second-scheduler", metavar="ADDRESS", help="another, for the second party")
    options = parser.parse_args()
    if options.scheduler and options.scheduler == options.second_scheduler:
        parser.error("the parties must not share a cluster, since it would see both secrets")
    return options


def tell(message: str) -> None:
    print("".join(c if c.isprintable() else ascii(c)[1:-1] for c in f"intersect: {message}"), file=sys.stderr)


def read(path: Path, columns: list[str], options: argparse.Namespace) -> tuple[tables.Table, identifiers.Column]:
    table = tables.open_table(path, columns, has_header=not options.no_header, encoding=options.encoding)
    column = identifiers.read(table, identifiers.Settings(len(columns), options.fold_case))
    tell(f"{path}: {table.description}; {column.summary()}")
    return table, column


def run(options: argparse.Namespace) -> None:
    table, ours = read(options.first, options.column, options)
    _, theirs = read(options.second, options.second_column or options.column, options)
    tell(f"identifiers are {ours.settings.summary()}")
    with ExitStack() as stack:
        first = protocol.Party(ours, stack.enter_context(workers.connect(options.scheduler)))
        second = protocol.Party(theirs, stack.enter_context(workers.connect(options.second_scheduler)))
        if options.count:
            print(protocol.count(first, second))
            return
        common = protocol.intersect(first, second)
    tell(f"{len(common)} identifiers match")
    with open(sys.stdout.fileno(), "w", encoding="utf-8", newline="", closefd=False) as out:
        writer = csv.writer(out, lineterminator="\n")
        writer.writerows([table.header] if table.header else [])
        writer.writerows(row for row, is_common in zip(table.rows(), ours.among(common), strict=True) if is_common)


def main() -> int:
    try:
        run(parse_arguments())
    except BrokenPipeError:
        # The reader has all that it wants. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (OSError, ValueError) as error:
        tell(str(error))
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
