//! The choice of vector instructions, and the one operation that the portable layer lacks.
#![allow(unsafe_code)]

use std::sync::LazyLock;

use fearless_simd::{Level, Simd};

/// The widest vector instructions that a search may use. Results do not depend on it.
///
/// The default is [`Vectors::Widest`], unless the environment variable `BREADTH_VECTORS` is
/// `avx2` or `baseline`.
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
    pub(crate) fn level(self) -> Level {
        static WIDEST: LazyLock<Level> = LazyLock::new(Level::new);
        match self {
            Self::Baseline => Level::baseline(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => WIDEST.as_avx2().map_or(*WIDEST, Level::Avx2),
            _ => *WIDEST,
        }
    }
}

/// Bit `i` of the result says whether `ids[i]` is in `bitmap`. `N` is 8 or 16.
///
/// # Safety
/// Every id must be less than the number of bits in `bitmap`.
#[inline(always)]
pub(crate) unsafe fn gather_bits<S: Simd, const N: usize>(
    simd: S,
    bitmap: &[u64],
    ids: &[u32; N],
) -> u32 {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: the level proves the instructions, the loads stay inside `ids`, and the caller
    // promises that the gathers stay inside `bitmap`, which is read as little-endian halves.
    unsafe {
        use std::arch::x86_64::*;
        let halves = bitmap.as_ptr().cast::<i32>();
        if N == 16 && simd.level().as_avx512().is_some() {
            let ids = _mm512_loadu_si512(ids.as_ptr().cast());
            let words = _mm512_i32gather_epi32::<4>(_mm512_srli_epi32::<5>(ids), halves);
            let lowest = _mm512_rorv_epi32(words, ids);
            return _mm512_test_epi32_mask(lowest, _mm512_set1_epi32(1)).into();
        }
        if simd.level().as_avx2().is_some() {
            let mut hits = 0;
            for lane in (0..N).step_by(8) {
                let ids = _mm256_loadu_si256(ids.as_ptr().add(lane).cast());
                let words = _mm256_i32gather_epi32::<4>(halves, _mm256_srli_epi32::<5>(ids));
                let highest =
                    _mm256_sllv_epi32(words, _mm256_andnot_si256(ids, _mm256_set1_epi32(31)));
                hits |= (_mm256_movemask_ps(_mm256_castsi256_ps(highest)) as u32) << lane;
            }
            return hits;
        }
    }
    let _ = simd;
    (0..N)
        .fold(0, |hits, lane| hits | u32::from(crate::bitmap::contains(bitmap, ids[lane])) << lane)
}
