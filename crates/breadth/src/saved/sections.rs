//! The container of a saved file: a header, a table, and sections with checksums.
//!
//! `docs/saved-format.md` gives the layout. Every byte of a file is under one checksum.

use std::io::{self, Write};
use std::ops::Range;

use breadth_core::memory::Array;
use breadth_io::Remedy;
use breadth_io::read::{Fault, InputFormat, SavedBytes};
use bytemuck::{Pod, Zeroable};
use rayon::prelude::*;

type Result<T> = std::result::Result<T, Fault>;

const MAGIC: &[u8] = InputFormat::SAVED_SIGNATURE;
const VERSION: u32 = 1;
const ALIGNMENT: usize = 64;

const _: () = assert!(
    cfg!(target_endian = "little"),
    "saved files are used in place as little-endian arrays"
);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 8],
    /// Of all from `version` up to the first section.
    checksum: u32,
    version: u32,
    sections: u64,
    length: u64,
}

const CHECKED_FROM: usize = std::mem::offset_of!(Header, version);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Entry {
    /// Padded with zeros. A reader that does not know it may pass over the section if it starts
    /// with a small letter.
    name: [u8; 12],
    /// Of the section and the zeros that align the next.
    checksum: u32,
    length: u64,
}

impl Entry {
    fn name(&self) -> String {
        String::from_utf8_lossy(&self.name).trim_end_matches('\0').to_owned()
    }
}

fn padding(length: usize) -> &'static [u8] {
    &[0; ALIGNMENT][..length.next_multiple_of(ALIGNMENT) - length]
}

fn checksum(bytes: &[u8], after: &[u8]) -> u32 {
    const BYTES_PER_TASK: usize = 1 << 20;
    let part = |bytes: &[u8]| {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(bytes);
        hasher
    };
    let mut whole = bytes.par_chunks(BYTES_PER_TASK).map(part).reduce(
        crc32fast::Hasher::new,
        |mut first, second| {
            first.combine(&second);
            first
        },
    );
    whole.update(after);
    whole.finalize()
}

pub(super) fn write(sections: &[(&str, &[u8])], out: &mut dyn Write) -> io::Result<()> {
    let mut front = vec![0; size_of::<Header>()];
    for (name, bytes) in sections {
        let mut entry = Entry {
            name: [0; 12],
            checksum: checksum(bytes, padding(bytes.len())),
            length: bytes.len() as u64,
        };
        entry.name[..name.len()].copy_from_slice(name.as_bytes());
        front.extend(bytemuck::bytes_of(&entry));
    }
    front.extend(padding(front.len()));
    let length = front.len()
        + sections.iter().map(|(_, bytes)| bytes.len().next_multiple_of(ALIGNMENT)).sum::<usize>();
    let magic = MAGIC.try_into().expect("it has eight bytes");
    let mut header = Header {
        magic,
        checksum: 0,
        version: VERSION,
        sections: sections.len() as u64,
        length: length as u64,
    };
    header.checksum =
        checksum(&bytemuck::bytes_of(&header)[CHECKED_FROM..], &front[size_of::<Header>()..]);
    front[..size_of::<Header>()].copy_from_slice(bytemuck::bytes_of(&header));
    out.write_all(&front)?;
    sections.iter().try_for_each(|(_, bytes)| {
        out.write_all(bytes).and_then(|()| out.write_all(padding(bytes.len())))
    })
}

pub(super) fn damaged(place: impl std::fmt::Display) -> Fault {
    Fault::whole(format!("this saved file is damaged in {place}"))
        .with(Remedy::Do("save it again from its source"))
}

fn too_new(what: impl std::fmt::Display) -> Fault {
    Fault::whole(format!("this file has {what}")).with(Remedy::Do("open it with a newer Breadth"))
}

/// Where the table of sections is, once the header has been found sound.
fn verified_table(bytes: &[u8]) -> Result<Range<usize>> {
    let cut_off = || Fault::whole(format!("this saved file is cut off at byte {}", bytes.len()));
    let header: Header =
        bytemuck::pod_read_unaligned(bytes.get(..size_of::<Header>()).ok_or_else(cut_off)?);
    // A count that does not fit is damaged, and the checksum will say so.
    let entries = usize::from(header.sections as u16);
    let table = size_of::<Header>()..size_of::<Header>() + entries * size_of::<Entry>();
    let checked = bytes.get(CHECKED_FROM..table.end.next_multiple_of(ALIGNMENT));
    let is_short = header.length > bytes.len() as u64;
    if checked.is_none() && is_short {
        return Err(cut_off());
    }
    if header.magic != MAGIC
        || checked.is_none_or(|checked| checksum(checked, &[]) != header.checksum)
    {
        return Err(damaged("its header"));
    }
    if header.version != VERSION {
        return Err(too_new(format_args!("format version {}", header.version)));
    }
    if is_short { Err(cut_off()) } else { Ok(table) }
}

/// The sections of a file whose checksums all hold.
pub(super) struct Sections {
    file: SavedBytes,
    places: Vec<(String, Range<usize>)>,
}

impl Sections {
    /// `known` are the sections that the caller understands.
    pub(super) fn verify(file: SavedBytes, known: &[&str]) -> Result<Self> {
        let bytes = (*file.0).as_ref();
        let table = verified_table(bytes)?;
        let mut start = table.end.next_multiple_of(ALIGNMENT);
        let mut places = Vec::new();
        for entry in bytes[table].chunks(size_of::<Entry>()) {
            let entry: Entry = bytemuck::pod_read_unaligned(entry);
            let name = entry.name();
            let length = (entry.length as usize).min(bytes.len());
            let end = start + length.next_multiple_of(ALIGNMENT);
            if bytes.get(start..end).is_none_or(|section| checksum(section, &[]) != entry.checksum)
            {
                return Err(damaged(format_args!("its section {name}, bytes {start} to {end}")));
            }
            let may_be_passed_over = entry.name[0].is_ascii_lowercase();
            if !may_be_passed_over && !known.contains(&name.as_str()) {
                return Err(too_new(format_args!("a section {name}")));
            }
            places.push((name, start..start + length));
            start = end;
        }
        if start != bytes.len() {
            return Err(damaged(format_args!("the bytes from {start} on")));
        }
        Ok(Self { file, places })
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.places.iter().any(|(known, _)| known == name)
    }

    pub(super) fn optional<T: Pod>(&self, name: &str) -> Result<Option<Array<T>>> {
        let place = self.places.iter().find(|(known, _)| known == name);
        place
            .map(|(_, range)| {
                Array::within(self.file.0.clone(), range.clone()).ok_or_else(|| unsound(name))
            })
            .transpose()
    }

    pub(super) fn required<T: Pod>(&self, name: &str) -> Result<Array<T>> {
        self.optional(name)?.ok_or_else(|| unsound(name))
    }
}

/// The fault of a section that is missing, or makes no sense although its checksum holds.
pub(super) fn unsound(name: &str) -> Fault {
    damaged(format_args!("its section {name}"))
}
