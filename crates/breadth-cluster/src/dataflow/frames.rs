//! Checks the headers of timely's frames as they arrive, since timely indexes by them unchecked.

use std::io::{self, ErrorKind};

/// A header is six big-endian `u64`s: the channel, the sender, the first receiver, one past the
/// last, the length of the payload and a sequence number. Any channel and number are harmless.
const HEADER_BYTES: usize = 6 * size_of::<u64>();
/// No process holds a message this long, and no sum of lengths below it overflows.
const LONGEST_PAYLOAD: u64 = 1 << 40;

/// Follows the frames on the connection from one process to another.
pub(super) struct FrameChecker {
    sender: u64,
    receiver: u64,
    /// The start of a header that has not all come.
    header: Vec<u8>,
    payload_left: u64,
}

impl FrameChecker {
    pub(super) fn new(sender: usize, receiver: usize) -> Self {
        Self {
            sender: sender as u64,
            receiver: receiver as u64,
            header: Vec::new(),
            payload_left: 0,
        }
    }

    /// Checks the next `bytes` of the stream.
    pub(super) fn check(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        while !bytes.is_empty() {
            if self.payload_left > 0 {
                let skipped = self.payload_left.min(bytes.len() as u64);
                self.payload_left -= skipped;
                bytes = &bytes[skipped as usize..];
                continue;
            }
            let (header, rest) = bytes.split_at(bytes.len().min(HEADER_BYTES - self.header.len()));
            self.header.extend_from_slice(header);
            bytes = rest;
            if self.header.len() == HEADER_BYTES {
                self.payload_left = self.payload_length()?;
                self.header.clear();
            }
        }
        Ok(())
    }

    fn payload_length(&self) -> io::Result<u64> {
        let (fields, _) = self.header.as_chunks();
        let [_channel, sender, first_receiver, end_of_receivers, length] =
            std::array::from_fn(|field| u64::from_be_bytes(fields[field]));
        let is_addressed = sender == self.sender
            && first_receiver == self.receiver
            && end_of_receivers == self.receiver + 1;
        // An empty frame would end the stream, which no worker does.
        if !is_addressed || !(1..=LONGEST_PAYLOAD).contains(&length) {
            return Err(ErrorKind::InvalidData.into());
        }
        Ok(length)
    }
}

#[cfg(test)]
mod tests {
    use timely::communication::networking::MessageHeader;

    use super::*;

    const SOUND: MessageHeader = MessageHeader {
        channel: 9,
        source: 2,
        target_lower: 4,
        target_upper: 5,
        length: 8,
        seqno: 7,
    };

    /// Checks a sound frame and then `header`, in pieces of `size` bytes.
    fn accepts(header: MessageHeader, size: usize) -> bool {
        let mut stream = Vec::new();
        SOUND.write_to(&mut stream).unwrap();
        stream.extend([0xff; SOUND.length]);
        header.write_to(&mut stream).unwrap();
        let mut checker = FrameChecker::new(2, 4);
        stream.chunks(size).all(|piece| checker.check(piece).is_ok())
    }

    #[test]
    fn a_header_out_of_range_is_refused_however_it_is_cut() {
        for size in 1..=3 * HEADER_BYTES {
            assert!(accepts(SOUND, size));
            for header in [
                MessageHeader { source: 3, ..SOUND },
                MessageHeader { target_lower: 3, ..SOUND },
                MessageHeader { target_upper: 4, ..SOUND },
                MessageHeader { target_upper: 6, ..SOUND },
                MessageHeader { length: 0, ..SOUND },
                MessageHeader { length: usize::MAX, ..SOUND },
            ] {
                assert!(!accepts(header, size), "{header:?} in pieces of {size}");
            }
        }
    }
}
