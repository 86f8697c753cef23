//! The kinds of compression, each of which is a feature of the crate.

use std::io::Read;

use super::fault::Result;

#[derive(Clone, Copy)]
pub(super) enum Codec {
    Bzip2,
    Gzip,
    Xz,
    Zstd,
}

impl Codec {
    /// The bytes that are enough to tell the codec.
    pub(super) const SIGNATURE_LENGTH: usize = 10;

    /// The codec that the first bytes of a file announce.
    pub(super) fn of_bytes(start: &[u8]) -> Option<Self> {
        match start {
            // A text could start with `BZh`, so a block or the end of the stream must follow.
            [b'B', b'Z', b'h', _, b'1', b'A', b'Y', b'&', ..] => Some(Self::Bzip2),
            [b'B', b'Z', b'h', _, 0x17, ..] => Some(Self::Bzip2),
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            [0xfd, b'7', b'z', b'X', b'Z', ..] => Some(Self::Xz),
            [0x28, 0xb5, 0x2f, 0xfd, ..] => Some(Self::Zstd),
            // A skippable frame, which `pzstd` puts first.
            [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some(Self::Zstd),
            _ => None,
        }
    }

    /// The decompressed `bytes`, which may be several streams end to end.
    #[allow(unused_variables, reason = "a build may have no codec")]
    pub(super) fn decoder<'r>(
        self,
        bytes: impl Read + Send + 'r,
    ) -> Result<Box<dyn Read + Send + 'r>> {
        match self {
            Self::Bzip2 => cfg_select! {
                feature = "bzip2" => Ok(Box::new(bzip2::read::MultiBzDecoder::new(bytes))),
                _ => Err(super::feature::lacking("bzip2")),
            },
            Self::Gzip => cfg_select! {
                feature = "gzip" => Ok(Box::new(flate2::read::MultiGzDecoder::new(bytes))),
                _ => Err(super::feature::lacking("gzip")),
            },
            Self::Xz => cfg_select! {
                feature = "xz" => Ok(Box::new(liblzma::read::XzDecoder::new_multi_decoder(bytes))),
                _ => Err(super::feature::lacking("xz")),
            },
            Self::Zstd => cfg_select! {
                feature = "zstd" => Ok(Box::new(zstd::Decoder::new(bytes)?)),
                _ => Err(super::feature::lacking("zstd")),
            },
        }
    }
}
