use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::{Int8Type, Int64Type};
use arrow_array::{ArrayRef, DictionaryArray, Float64Array, Int64Array, RecordBatch, StringArray};
use arrow_array::{BinaryArray, Date32Array, Decimal128Array, Float32Array, Int8Array};
use arrow_array::{LargeStringArray, StringViewArray, UInt64Array};
use breadth::write::{Cell, Format, Output};
use breadth::{Name, ReadOptions, World};
use parquet::arrow::ArrowWriter;
use parquet::arrow::arrow_reader::ParquetRecordBatchReader;

use crate::mutation::{mutated, rounds, survive};
use crate::{assert_reads, assert_refuses, outline};

fn file(columns: &[(&str, ArrayRef)]) -> Vec<u8> {
    let batch = RecordBatch::try_from_iter(columns.iter().cloned()).unwrap();
    let mut writer = ArrowWriter::try_new(Vec::new(), batch.schema(), None).unwrap();
    writer.write(&batch).and_then(|()| writer.into_inner()).unwrap()
}

fn integers(values: &[i64]) -> ArrayRef {
    Arc::new(Int64Array::from(values.to_vec()))
}

fn texts(values: &[Option<&str>]) -> ArrayRef {
    Arc::new(StringArray::from(values.to_vec()))
}

#[test]
fn columns_of_any_fit_type_name_vertices() {
    let floats = |values: [f64; 2]| Arc::new(Float64Array::from(values.to_vec())) as ArrayRef;
    let categories = Arc::new(DictionaryArray::<Int8Type>::from_iter(["a", "b"])) as ArrayRef;
    assert_reads(
        "x",
        file(&[
            ("weight", floats([0.5, 1.0])),
            ("b", integers(&[1, 2])),
            ("a", floats([2.0, 3.0])),
        ]),
        "1:2 2:1,3 3:2",
    );
    assert_reads(
        "x",
        file(&[("dst", integers(&[-1])), ("src", integers(&[1 << 40]))]),
        "-1:1099511627776 1099511627776:-1",
    );
    assert_reads(
        "x",
        file(&[("u", categories), ("v", texts(&[Some("b"), Some("c")]))]),
        "a:b b:a,c c:b",
    );
    assert_refuses(
        "x",
        file(&[("u", integers(&[1, 2])), ("v", texts(&[Some("b"), None]))]),
        "row 2",
    );
    assert_refuses("x", file(&[("u", integers(&[1, 2])), ("v", floats([0.5, 1.0]))]), "`columns`");
}

#[test]
fn each_type_of_column_gives_the_names_that_its_text_would() {
    let dictionary = |values| -> ArrayRef {
        Arc::new(DictionaryArray::new(Int8Array::from(vec![Some(1), None, Some(0)]), values))
    };
    let words = vec![Some("a"), None, Some("longer than a view")];
    let decimals = Decimal128Array::from(vec![Some(7), None, Some(1 << 70)]);
    let cases: [(ArrayRef, [&str; 2]); 10] = [
        (Arc::new(Int8Array::from(vec![Some(-7), None, Some(8)])), ["-7", "8"]),
        (
            Arc::new(UInt64Array::from(vec![Some(7), None, Some(u64::MAX)])),
            ["7", "18446744073709551615"],
        ),
        (Arc::new(Float32Array::from(vec![7.0, f32::NAN, -8.0])), ["7", "-8"]),
        (
            Arc::new(decimals.with_precision_and_scale(38, 0).unwrap()),
            ["7", "1180591620717411303424"],
        ),
        (Arc::new(LargeStringArray::from(words.clone())), ["a", "longer than a view"]),
        (Arc::new(StringViewArray::from(words)), ["a", "longer than a view"]),
        (Arc::new(BinaryArray::from(vec![Some(&b"a"[..]), None, Some(b"b")])), ["a", "b"]),
        (dictionary(integers(&[7, -8])), ["-8", "7"]),
        (dictionary(texts(&[Some("a"), Some("b")])), ["b", "a"]),
        (Arc::new(Date32Array::from(vec![Some(0), None, Some(1)])), ["1970-01-01", "1970-01-02"]),
    ];
    let options = ReadOptions { skip_bad_rows: true, ..ReadOptions::default() };
    for (column, [first, last]) in cases {
        let kind = column.data_type().clone();
        let table = file(&[("from", column), ("to", integers(&[1, 2, 3]))]);
        let found = crate::read("x", table, &options).unwrap();
        let expected = crate::read("x.csv", format!("from,to\n{first},1\n{last},3\n"), &options);
        assert_eq!(outline(&found), outline(&expected.unwrap()), "{kind}");
    }
}

#[test]
fn a_folder_of_parts_is_one_table() {
    let folder = tempfile::tempdir().unwrap();
    let part = |from, to| file(&[("src", integers(from)), ("dst", integers(to))]);
    for (name, bytes) in [
        ("_SUCCESS", Vec::new()),
        ("part-0", part(&[], &[])),
        ("part-1", part(&[1], &[2])),
        ("part-2", part(&[2], &[3])),
    ] {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    assert_eq!(
        outline(&World::open(folder.path(), &ReadOptions::default()).unwrap()),
        "1:2 2:1,3 3:2"
    );
}

#[test]
fn a_table_is_written_with_types_and_nulls() {
    let mut bytes = Vec::new();
    let mut output = Output::new(&mut bytes, Format::Parquet);
    let mut table = output.tree(false).unwrap();
    table
        .rows(100_001, |at| Some([Cell::Name(Name::Number(at as u32)), Cell::Count(at as u64)]))
        .unwrap();
    table.rows(2, |at| Some([Cell::Name(Name::Text(["=x", "y"][at]))])).unwrap();
    table.finish().unwrap();
    let table = ParquetRecordBatchReader::try_new(bytes::Bytes::from(bytes), 1 << 20)
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    assert_eq!(table["vertex"].as_string::<i32>().value(100_001), "=x");
    assert!(
        table["distance"]
            .as_primitive::<Int64Type>()
            .iter()
            .eq((0..=100_000).map(Some).chain([None; 2]))
    );
}

#[test]
fn damaged_parquet_causes_no_panic() {
    let bytes =
        file(&[("from", integers(&[1, 2, 3])), ("to", texts(&[Some("a"), Some("b"), Some("a")]))]);
    assert_refuses("x", &bytes[..bytes.len() - 9], "cut off");
    let rng = &mut fastrand::Rng::with_seed(1);
    (0..rounds() * 5).for_each(|_| survive("x", &mutated(rng, &bytes), &ReadOptions::default()));
}

#[test]
fn a_file_that_is_cut_while_it_is_read_gives_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let ends: Vec<i64> = (0..10_000).collect();
    let bytes = file(&[("src", integers(&ends)), ("dst", integers(&ends))]);
    let parts = ["part-0", "part-1"].map(|name| folder.path().join(name));
    parts.iter().for_each(|part| std::fs::write(part, &bytes).unwrap());
    let cut_the_second = |_| std::fs::write(&parts[1], "").unwrap();
    let options = ReadOptions { progress: Some(&cut_the_second), ..ReadOptions::default() };
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let error = one_thread.install(|| World::open(folder.path(), &options).err()).unwrap();
    assert!(error.to_string().contains("changed while it was being read"), "{error}");
}
