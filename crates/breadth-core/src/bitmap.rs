//! Sets of small integers, one bit each, in slices of words.

/// The number of words that hold `bits` bits.
pub(crate) fn words_for(bits: usize) -> usize {
    bits.div_ceil(64)
}

#[inline(always)]
pub(crate) fn contains(words: &[u64], member: u32) -> bool {
    words[member as usize / 64] >> (member % 64) & 1 != 0
}

/// Adds `member`, and says whether it is new.
#[inline(always)]
pub(crate) fn insert(words: &mut [u64], member: u32) -> bool {
    let word = &mut words[member as usize / 64];
    let before = *word;
    *word |= 1 << (member % 64);
    *word != before
}

/// The positions of the set bits of one word, lowest first.
#[inline(always)]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// The members of the word at `index`, in ascending order.
#[inline(always)]
pub(crate) fn members_of_word((index, &word): (usize, &u64)) -> impl Iterator<Item = u32> + use<> {
    ones(word).map(move |bit| index as u32 * 64 + bit)
}

/// All members, in ascending order.
#[inline(always)]
pub(crate) fn members(words: &[u64]) -> impl Iterator<Item = u32> {
    words.iter().enumerate().flat_map(members_of_word)
}
