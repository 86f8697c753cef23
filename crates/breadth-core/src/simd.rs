//! The choice of vector instructions, and the one operation that the portable layer lacks.
#![allow(unsafe_code)]

use std::sync::LazyLock;

use fearless_simd::Simd;

use crate::bitmap;

/// A set of vector instructions that this processor has, for `dispatch!` to choose its code by.
pub(crate) type Isa = fearless_simd::Level;

/// The widest vector instructions that a search may use. Results do not depend on it.
///
/// The default is [`Vectors::Widest`], unless the environment variable `BREADTH_VECTORS` is
/// `avx2` or `baseline`.
///
/// ```
/// use breadth_core::Vectors;
/// use breadth_core::graph::{Graph, Searcher};
///
/// let graph = Graph::undirected(3, [[0, 1], [1, 2]]);
/// assert_eq!(Searcher::new(&graph).vectors(Vectors::Baseline).distance(0, 2), Ok(Some(2)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Vectors {
    /// What every processor of the target has.
    Baseline,
    /// At most AVX2.
    Avx2,
    /// The best that this processor has.
    Widest,
}

impl Default for Vectors {
    fn default() -> Self {
        static CHOSEN: LazyLock<Vectors> =
            LazyLock::new(|| match std::env::var("BREADTH_VECTORS").as_deref() {
                Ok("baseline") => Vectors::Baseline,
                Ok("avx2") => Vectors::Avx2,
                _ => Vectors::Widest,
            });
        *CHOSEN
    }
}

impl Vectors {
    /// The widest instructions that both this choice and the processor allow.
    pub(crate) fn isa(self) -> Isa {
        static WIDEST: LazyLock<Isa> = LazyLock::new(Isa::new);
        match self {
            Self::Baseline => Isa::baseline(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => WIDEST.as_avx2().map_or(*WIDEST, Isa::Avx2),
            _ => *WIDEST,
        }
    }
}

/// Bit `i` of the result says whether `ids[i]` is in `words`. `N` is 8 or 16.
///
/// # Safety
/// Every id must be less than the number of bits in `words`.
#[inline(always)]
pub(crate) unsafe fn gather_bits<S: Simd, const N: usize>(
    simd: S,
    words: &[u64],
    ids: &[u32; N],
) -> u32 {
    const { assert!(N == 8 || N == 16) };
    #[cfg(target_arch = "x86_64")]
    // SAFETY: `simd` proves the instructions, the loads stay inside `ids`, and the caller
    // promises that the gathers stay inside `words`, which are read as little-endian halves.
    unsafe {
        use std::arch::x86_64::*;
        // The bit of an id is bit `id % 32` of half `id >> 5`, and a half has 4 bytes.
        let halves = words.as_ptr().cast::<i32>();
        if N == 16 && simd.level().as_avx512().is_some() {
            let ids = _mm512_loadu_si512(ids.as_ptr().cast());
            let gathered = _mm512_i32gather_epi32::<4>(_mm512_srli_epi32::<5>(ids), halves);
            let in_lowest_bit = _mm512_rorv_epi32(gathered, ids);
            return _mm512_test_epi32_mask(in_lowest_bit, _mm512_set1_epi32(1)).into();
        }
        if simd.level().as_avx2().is_some() {
            const AVX2_LANES: usize = 8;
            let mut hits = 0;
            for lane in (0..N).step_by(AVX2_LANES) {
                let ids = _mm256_loadu_si256(ids.as_ptr().add(lane).cast());
                let gathered = _mm256_i32gather_epi32::<4>(halves, _mm256_srli_epi32::<5>(ids));
                let bits_below_sign = _mm256_andnot_si256(ids, _mm256_set1_epi32(31));
                let in_sign_bit = _mm256_sllv_epi32(gathered, bits_below_sign);
                hits |= (_mm256_movemask_ps(_mm256_castsi256_ps(in_sign_bit)) as u32) << lane;
            }
            return hits;
        }
    }
    let _ = simd;
    let mut hits = 0;
    for (lane, &id) in ids.iter().enumerate() {
        hits |= u32::from(bitmap::contains(words, id)) << lane;
    }
    hits
}
