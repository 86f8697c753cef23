"""Write a text file of edges as Parquet, with Arrow's default settings.

Usage: to_parquet.py TEXT PARQUET
"""

import sys

from pyarrow import csv, parquet

if __name__ == "__main__":
    columns = csv.ReadOptions(column_names=["source", "target"])
    edges = csv.read_csv(sys.argv[1], columns, csv.ParseOptions(delimiter=" "))
    parquet.write_table(edges, sys.argv[2])
