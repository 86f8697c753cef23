//! One Arrow column as integers or as text.
//!
//! `arrow_cast` is built without optimisation, which saves much of the build's time. So each type
//! that commonly names vertices has a loop here, and only the rest, such as dates, go through it.

use std::fmt::NumBuffer;
use std::sync::Arc;

use arrow_array::builder::LargeStringBuilder;
use arrow_array::cast::AsArray;
use arrow_array::types::{Decimal128Type, Float32Type, Float64Type};
use arrow_array::{Array, ArrayAccessor, ArrayRef, ArrowPrimitiveType, PrimitiveArray};
use arrow_array::{Float64Array, Int64Array, LargeStringArray, StringArray};
use arrow_array::{downcast_dictionary_array, downcast_integer_array};
use arrow_cast::display::{ArrayFormatter, FormatOptions};
use arrow_cast::{CastOptions, cast_with_options};
use arrow_schema::DataType;

/// The column as integers of type `T`, if it holds integers that all fit, and no null.
pub(super) fn integers<T>(column: &dyn Array) -> Option<PrimitiveArray<T>>
where
    T: ArrowPrimitiveType<Native: TryFrom<i128>>,
{
    if column.null_count() > 0 {
        return None;
    }
    if let Some(same) = column.as_primitive_opt::<T>() {
        return Some(same.clone());
    }
    downcast_integer_array!(
        column => converted(column.values()),
        _ => None,
    )
}

fn converted<T>(values: &[impl Copy + Into<i128>]) -> Option<PrimitiveArray<T>>
where
    T: ArrowPrimitiveType<Native: TryFrom<i128>>,
{
    let convert = |&value| T::Native::try_from(Into::<i128>::into(value)).ok();
    // Neither loop has an early exit, so that both can use vector instructions.
    if !values.iter().fold(true, |all_fit, value| all_fit & convert(value).is_some()) {
        return None;
    }
    let values: Vec<_> = values.iter().map(|value| convert(value).unwrap_or_default()).collect();
    Some(PrimitiveArray::new(values.into(), None))
}

/// A column of strings, or a dictionary of them.
pub(super) struct TextColumn(ArrayRef);

impl TextColumn {
    /// The column as text, if its values can name vertices.
    pub(super) fn new(column: &ArrayRef) -> Option<Self> {
        let texts: ArrayRef = match column.data_type() {
            kind if kind.is_string() => column.clone(),
            kind if kind.is_integer() => integers_as_text(column, (0..column.len()).map(Some)),
            kind if kind.is_floating() => return Self::new(&whole_numbers(column)?),
            kind if kind.is_nested() => return None,
            DataType::Dictionary(_, values) if values.is_string() => column.clone(),
            DataType::Dictionary(_, values) if values.is_integer() => {
                integers_as_text(column.as_any_dictionary().values(), keys(column).into_iter())
            }
            // Databases export their integers so.
            DataType::Decimal128(_, 0) => digits(column.as_primitive::<Decimal128Type>().iter()),
            DataType::Binary => {
                Arc::new(StringArray::try_from_binary(column.as_binary().clone()).ok()?)
            }
            DataType::LargeBinary => {
                Arc::new(LargeStringArray::try_from_binary(column.as_binary().clone()).ok()?)
            }
            _ => cast(column, &DataType::Utf8View)?,
        };
        Some(Self(texts))
    }

    /// The text of each row, or `None` for a null.
    pub(super) fn cells(&self) -> Vec<Option<&str>> {
        match self.0.as_any_dictionary_opt() {
            Some(dictionary) => strings(dictionary.values(), keys(&self.0).into_iter()),
            None => strings(&self.0, (0..self.0.len()).map(Some)),
        }
    }
}

/// The first `rows` cells of a column of any type, as a text file would show them.
pub(super) fn sample(column: &ArrayRef, rows: usize) -> Vec<String> {
    let column = column.slice(0, rows);
    let kind = column.data_type();
    if kind.is_temporal() {
        return vec!["2000-01-01".to_owned(); rows];
    }
    if kind.is_nested() {
        return vec!["{}".to_owned(); rows];
    }
    if (kind.is_string() || kind.is_integer())
        && let Some(texts) = TextColumn::new(&column)
    {
        return texts.cells().iter().map(|cell| cell.unwrap_or_default().to_owned()).collect();
    }
    match ArrayFormatter::try_new(&column, &FormatOptions::new()) {
        Ok(cells) => (0..rows).map(|row| cells.value(row).to_string()).collect(),
        Err(_) => vec![String::new(); rows],
    }
}

/// For each row of a dictionary, the position of its value, or `None` for a null.
fn keys(dictionary: &dyn Array) -> Vec<Option<usize>> {
    downcast_dictionary_array!(
        dictionary => dictionary.keys_iter().collect(),
        kind => unreachable!("{kind} is no dictionary"),
    )
}

/// The `values` at `positions`.
fn gather<A: ArrayAccessor>(
    values: A,
    positions: impl Iterator<Item = Option<usize>>,
) -> impl Iterator<Item = Option<A::Item>> {
    positions.map(move |position| match position {
        Some(position) if values.is_valid(position) => Some(values.value(position)),
        _ => None,
    })
}

fn strings(
    values: &dyn Array,
    positions: impl Iterator<Item = Option<usize>>,
) -> Vec<Option<&str>> {
    match values.data_type() {
        DataType::Utf8 => gather(values.as_string::<i32>(), positions).collect(),
        DataType::LargeUtf8 => gather(values.as_string::<i64>(), positions).collect(),
        _ => gather(values.as_string_view(), positions).collect(),
    }
}

fn integers_as_text(
    values: &dyn Array,
    positions: impl Iterator<Item = Option<usize>>,
) -> ArrayRef {
    downcast_integer_array!(
        values => digits(gather(values, positions).map(|value| value.map(i128::from))),
        kind => unreachable!("{kind} is no integer"),
    )
}

fn digits(values: impl Iterator<Item = Option<i128>>) -> ArrayRef {
    let mut texts = LargeStringBuilder::new();
    for value in values {
        match value {
            Some(value) => append_digits(&mut texts, value),
            None => texts.append_null(),
        }
    }
    Arc::new(texts.finish())
}

fn append_digits(texts: &mut LargeStringBuilder, value: i128) {
    // Dividing is quicker in 64 bits.
    match i64::try_from(value) {
        Ok(value) => texts.append_value(value.format_into(&mut NumBuffer::new())),
        Err(_) => texts.append_value(value.format_into(&mut NumBuffer::new())),
    }
}

/// Floats as integers, if they are whole numbers that their type holds exactly, as where pandas has
/// met a gap in a column of integers. NaN is a null.
fn whole_numbers(column: &ArrayRef) -> Option<ArrayRef> {
    let floats: Float64Array = match column.data_type() {
        DataType::Float32 => column.as_primitive::<Float32Type>().unary(f64::from),
        _ => cast(column, &DataType::Float64)?.as_primitive::<Float64Type>().clone(),
    };
    let exact_bits = match column.data_type() {
        DataType::Float64 => f64::MANTISSA_DIGITS,
        _ => f32::MANTISSA_DIGITS,
    };
    let limit = (1_u64 << exact_bits) as f64;
    let is_fit = |value: f64| value.is_nan() || (value.fract() == 0.0 && value.abs() < limit);
    if !floats.iter().flatten().all(is_fit) {
        return None;
    }
    let integers: Int64Array =
        floats.unary_opt(|value| if value.is_nan() { None } else { Some(value as i64) });
    Some(Arc::new(integers))
}

/// The column as `kind`, if no value is lost.
fn cast(column: &ArrayRef, kind: &DataType) -> Option<ArrayRef> {
    cast_with_options(column, kind, &CastOptions { safe: false, ..CastOptions::default() }).ok()
}
