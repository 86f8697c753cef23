//! Sets of small integers, one bit each, in slices of words.

/// The members that one word of a bitmap can hold.
pub(crate) const WORD_BITS: usize = u64::BITS as usize;

/// The number of words that hold `bits` bits.
pub(crate) fn words_for(bits: usize) -> usize {
    bits.div_ceil(WORD_BITS)
}

/// Whether `member` is in the set.
#[inline(always)]
pub(crate) fn contains(words: &[u64], member: u32) -> bool {
    let word = words[member as usize / WORD_BITS];
    (word >> (member % u64::BITS)) & 1 != 0
}

/// Adds `member`, and says whether it is new.
#[inline(always)]
pub(crate) fn insert(words: &mut [u64], member: u32) -> bool {
    let word = &mut words[member as usize / WORD_BITS];
    let before = *word;
    *word |= 1 << (member % u64::BITS);
    *word != before
}

/// The positions of the set bits of one word, lowest first.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        if word == 0 {
            return None;
        }
        let lowest = word.trailing_zeros();
        word &= word - 1;
        Some(lowest)
    })
}

/// The members of the word at `index`, in ascending order.
#[inline(always)]
pub(crate) fn members_of_word((index, &word): (usize, &u64)) -> impl Iterator<Item = u32> + use<> {
    ones(word).map(move |bit| index as u32 * u64::BITS + bit)
}

/// All members, in ascending order.
#[inline(always)]
pub(crate) fn members(words: &[u64]) -> impl Iterator<Item = u32> {
    words.iter().enumerate().flat_map(members_of_word)
}
