//! A stable radix sort of 32-bit keys, least significant digit first.

use std::mem;

/// The widest digit. Three of them cover a key, and their counts fit in a first-level cache.
pub(super) const MOST_DIGIT_BITS: u32 = 11;
/// The values that a digit can take.
pub(super) const DIGIT_VALUES: usize = 1 << MOST_DIGIT_BITS;

/// Sorts `from` into `to` by `PASSES` digits, which have `digit_bits` bits each and start at
/// `lowest_bit`. It uses `from` as scratch space. There must be fewer than 2^32 keys.
pub(super) fn radix_sort<'k, const PASSES: usize>(
    mut from: &'k mut [u32],
    mut to: &'k mut [u32],
    lowest_bit: u32,
    digit_bits: u32,
) {
    const { assert!(PASSES % 2 == 1, "an even number of passes would end in `from`") };
    let digit = |key: u32, pass: usize| {
        let shifted = key.wrapping_shr(lowest_bit + pass as u32 * digit_bits);
        // The remainder changes nothing, and spares a bounds check.
        (shifted & ((1 << digit_bits) - 1)) as usize % DIGIT_VALUES
    };
    let mut counts = [[0u32; DIGIT_VALUES]; PASSES];
    for &key in from.iter() {
        for (pass, counts) in counts.iter_mut().enumerate() {
            counts[digit(key, pass)] += 1;
        }
    }
    for (pass, cursors) in counts.iter_mut().enumerate() {
        // Each count becomes the place where the keys with that digit start.
        let mut total = 0;
        for cursor in &mut cursors[..1 << digit_bits] {
            let count = *cursor;
            *cursor = total;
            total += count;
        }
        for &key in from.iter() {
            let cursor = &mut cursors[digit(key, pass)];
            to[*cursor as usize] = key;
            *cursor += 1;
        }
        mem::swap(&mut from, &mut to);
    }
}
